#include "prognosa/base/parallel.h"

#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <numeric>
#include <utility>
#include <vector>

namespace prognosa {
namespace {

/// The threads of the item that this thread is running, or 0 outside any.
thread_local int item_threads = 0;

}  // namespace

int own_threads() { return item_threads > 0 ? item_threads : tbb::this_task_arena::max_concurrency(); }

void with_threads(int threads, const std::function<void()>& work) {
  const int cores = tbb::info::default_concurrency();
  tbb::task_arena(threads > 0 ? std::min(threads, cores) : cores).execute(work);
}

void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work) {
  if (count <= 1) {
    if (count == 1) work(0);
    return;
  }
  std::atomic<std::size_t> first_failed = count;
  std::exception_ptr failure;
  std::mutex guard;
  const auto share = static_cast<int>(std::max<std::size_t>(1, static_cast<std::size_t>(own_threads()) / count));
  tbb::parallel_for(std::size_t{0}, count, [&](std::size_t index) {
    if (index > first_failed.load(std::memory_order_relaxed)) return;
    const int outer = std::exchange(item_threads, share);
    try {
      work(index);
    } catch (...) {
      const std::scoped_lock lock(guard);
      if (index < first_failed) {
        first_failed = index;
        failure = std::current_exception();
      }
    }
    item_threads = outer;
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
