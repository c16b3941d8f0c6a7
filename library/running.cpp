#include "running.h"

#include <chrono>
#include <condition_variable>
#include <thread>

#include "keywords.h"
#include "prognosa/base/parallel.h"

namespace prognosa::api {
namespace {

using Clock = std::chrono::steady_clock;
constexpr auto patience = std::chrono::milliseconds(50);
constexpr auto quiet_start = std::chrono::milliseconds(400);

struct Step {
  std::string label;
  std::size_t done = 0;
  std::size_t total = 0;
};

/// What the task's threads leave for the listener's.
class Mailbox {
 public:
  Context context() {
    return {
        .say = [this](Tone tone, const std::string& message) { post([&] { messages_.emplace_back(tone, message); }); },
        .show_progress = [this](std::string_view label, std::size_t done,
                                std::size_t total) { post([&] { step_ = {std::string(label), done, total}; }); }};
  }

  void close() {
    post([&] { is_closed_ = true; });
    closing_.notify_one();
  }

  /// Waits a little, and passes on what has come. Gives whether there may be more.
  bool deliver(const Listener& listener) {
    std::unique_lock lock(guard_);
    const bool is_over = closing_.wait_for(lock, patience, [&] { return is_closed_; });
    const auto messages = std::exchange(messages_, {});
    const Step step = step_;
    lock.unlock();
    const bool is_busy = !is_over && step.done < step.total && messages.empty();
    if (!is_busy && std::exchange(is_showing_, false)) listener.progress(step.label, step.total, step.total);
    for (const auto& [tone, message] : messages) {
      if (const auto& hear = tone == Tone::warning ? listener.warning : listener.note) hear(with_keywords(message));
    }
    if (is_busy && listener.progress && Clock::now() >= next_showing_) {
      next_showing_ = Clock::now() + 2 * patience;
      is_showing_ = true;
      listener.progress(step.label, step.done, step.total);
    }
    return !is_over;
  }

 private:
  void post(const std::function<void()>& change) {
    const std::scoped_lock lock(guard_);
    change();
  }

  std::mutex guard_;
  std::condition_variable closing_;
  std::vector<std::pair<Tone, std::string>> messages_;
  Step step_;
  bool is_closed_ = false;
  bool is_showing_ = false;
  Clock::time_point next_showing_ = Clock::now() + quiet_start;
};

}  // namespace

Answer run_listening(const std::string& task, const HeldReader& reader, const Listener& listener) {
  Mailbox mailbox;
  Results results;
  std::exception_ptr failure;
  std::atomic<bool> stop = false;
  std::jthread worker([&](const std::stop_token& leaving) {
    const std::stop_callback on_leaving(leaving, [&] { stop = true; });
    try {
      until_stopped(stop, [&] {
        refusing_with_keywords([&] { results = run_task(find_task(task), reader.request(), mailbox.context()); });
      });
    } catch (...) {
      failure = std::current_exception();
    }
    mailbox.close();
  });
  while (mailbox.deliver(listener)) {
    if (!stop && listener.should_stop && listener.should_stop()) stop = true;
  }
  worker.join();
  if (stop) throw Interrupted();
  if (failure) std::rethrow_exception(failure);
  Answer answer{.task = task, .models = std::move(results.models), .refusal = with_keywords(results.refusal)};
  std::ranges::move(results.tables, std::back_inserter(answer.tables));
  std::ranges::transform(results.remarks, std::back_inserter(answer.remarks), with_keywords);
  return answer;
}

Answer run(const Call& call, const Listener& listener) { return run_listening(call.task, HeldReader(call), listener); }

}  // namespace prognosa::api
