#include "prognosa/base/parallel.h"

#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <numeric>
#include <thread>
#include <utility>
#include <vector>

#include "prognosa/base/failures.h"

namespace prognosa {
namespace {

/// What a thread takes over from the one that handed it its present item.
struct Inheritance {
  int threads = 0;  ///< 0 outside any item.
  const std::atomic<bool>* stop = nullptr;
};
thread_local Inheritance inherited;

class Inherit {
 public:
  explicit Inherit(Inheritance given) : outer_(std::exchange(inherited, given)) {}
  Inherit(const Inherit&) = delete;
  Inherit& operator=(const Inherit&) = delete;
  ~Inherit() { inherited = outer_; }

 private:
  Inheritance outer_;
};

template <class Work>
void share_out(std::size_t count, const Work& work) {
#ifdef __SANITIZE_THREAD__
  // The sanitizer cannot see how TBB's library orders its threads, and would report every hand-over.
  std::atomic<std::size_t> next = 0;
  const auto take_items = [&] {
    for (std::size_t index = next++; index < count; index = next++) work(index);
  };
  const std::jthread helper = own_threads() > 1 ? std::jthread(take_items) : std::jthread();
  take_items();
#else
  tbb::parallel_for(std::size_t{0}, count, work);
#endif
}

void in_arena(int threads, const std::function<void()>& work) {
  tbb::task_arena(threads).execute([&, given = inherited] {
    const Inherit inherit(given);
    work();
  });
}

}  // namespace

int own_threads() { return inherited.threads > 0 ? inherited.threads : tbb::this_task_arena::max_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  in_arena(threads > 0 ? std::min(threads, cores) : cores, work);
}

void with_waiting_threads(int threads, const std::function<void()>& work) {
  const tbb::global_control more(tbb::global_control::max_allowed_parallelism,
                                 static_cast<std::size_t>(std::max(threads, tbb::info::default_concurrency())));
  const Inherit inherit({1, inherited.stop});
  in_arena(threads, work);
}

void until_stopped(const std::atomic<bool>& stop, const std::function<void()>& work) {
  const Inherit inherit({inherited.threads, &stop});
  work();
}

void throw_if_stopped() {
  if (inherited.stop != nullptr && inherited.stop->load(std::memory_order_relaxed)) throw Interrupted();
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  throw_if_stopped();
  if (count <= 1 || tbb::this_task_arena::max_concurrency() == 1) {
    for (std::size_t index = 0; index < count; ++index) work(index);
    return;
  }
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex guard;
  const Inheritance share{static_cast<int>(std::max<std::size_t>(1, static_cast<std::size_t>(own_threads()) / count)),
                          inherited.stop};
  share_out(count, [&](std::size_t index) {
    if (index > first_failed.load(std::memory_order_relaxed)) return;
    const Inherit inherit(share);
    try {
      throw_if_stopped();
      work(index);
    } catch (...) {
      const std::scoped_lock lock(guard);
      if (index < first_failed) {
        first_failed = index;
        failure = std::current_exception();
      }
    }
  });
  if (failure) std::rethrow_exception(failure);
}

Shards::Shards(std::size_t count, std::size_t least_per_shard, std::size_t most_shards)
    : count_(count), shards_(std::clamp<std::size_t>(count / least_per_shard, 1, most_shards)) {}

double ordered_sum(const Shards& shards, const std::function<double(IndexRange)>& work) {
  std::vector<double> parts(shards.size());
  parallel_for(shards.size(), [&](std::size_t shard) { parts[shard] = work(shards[shard]); });
  return std::accumulate(parts.begin(), parts.end(), 0.0);
}

void parallel_blocks(std::size_t count, std::size_t block, const std::function<void(IndexRange)>& work) {
  parallel_for((count + block - 1) / block,
               [&](std::size_t index) { work({index * block, std::min(count, (index + 1) * block)}); });
}

}  // namespace prognosa
