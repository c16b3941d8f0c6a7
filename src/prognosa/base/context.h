#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <functional>
#include <mutex>
#include <string>
#include <string_view>
#include <utility>

namespace prognosa {

/// An announcement is a result that cannot wait for the end of the task, such as a server's address.
enum class Tone : std::uint8_t { note, warning, announcement };

/// What a task gets from the interface that runs it. The default says nothing.
struct Context {
  std::uint64_t seed = 1;
  std::function<void(Tone, const std::string&)> say = [](Tone, const std::string&) {};
  std::function<void(std::string_view label, std::size_t done, std::size_t total)> show_progress =
      [](std::string_view, std::size_t, std::size_t) {};

  /// Tells of a choice that was made for the user.
  template <class... Args>
  void note(fmt::format_string<Args...> message, Args&&... args) const {
    say(Tone::note, fmt::format(message, std::forward<Args>(args)...));
  }

  /// Tells of something that was left out, merged or doubtful.
  template <class... Args>
  void warn(fmt::format_string<Args...> message, Args&&... args) const {
    say(Tone::warning, fmt::format(message, std::forward<Args>(args)...));
  }
};

/// `parallel_for`, where each item has a context of its own. What they say comes out in the order of the items, each
/// message once, and up to the first that fails.
void parallel_in_order(std::size_t count, const Context& context,
                       const std::function<void(std::size_t, const Context&)>& work);

/// Counts finished steps, from any thread.
class Progress {
 public:
  Progress(const Context& context, std::string label, std::size_t total)
      : context_(context), label_(std::move(label)), total_(total) {}

  void step() {
    const std::scoped_lock lock(guard_);
    context_.show_progress(label_, ++done_, total_);
  }

 private:
  const Context& context_;
  std::string label_;
  std::size_t total_;
  std::size_t done_ = 0;
  std::mutex guard_;
};

}  // namespace prognosa
