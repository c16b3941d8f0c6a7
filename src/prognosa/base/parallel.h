#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace prognosa {

/// Runs `work`, and every `parallel_for` inside it, on at most `threads` threads. 0 means all cores.
void with_threads(int threads, const std::function<void()>& work);

/// The same on just so many threads, whatever the cores, for work that mostly waits on other machines.
void with_waiting_threads(int threads, const std::function<void()>& work);

/// Runs `work`, in which every `parallel_for` and `throw_if_stopped` throws `Interrupted` once `stop` is set.
void until_stopped(const std::atomic<bool>& stop, const std::function<void()>& work);
void throw_if_stopped();

/// Calls `work(0)` to `work(count - 1)` in any order. Of several exceptions, that of the lowest index is thrown,
/// so that a refusal does not depend on the threads.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& work);

/// How many threads a library with a pool of its own may use here: the share of the present item of any `parallel_for`.
int own_threads();

struct IndexRange {
  std::size_t begin = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - begin; }
};

/// A split of `count` items that depends on nothing but `count`. Sums made a shard at a time and then added in order
/// are the same on any number of threads.
class Shards {
 public:
  Shards(std::size_t count, std::size_t least_per_shard, std::size_t most_shards = 32);

  std::size_t size() const { return shards_; }
  IndexRange operator[](std::size_t shard) const { return {count_ * shard / shards_, count_ * (shard + 1) / shards_}; }

 private:
  std::size_t count_;
  std::size_t shards_;
};

/// The sum of `work` over the shards, added in order.
double ordered_sum(const Shards& shards, const std::function<double(IndexRange)>& work);

/// Calls `work` on consecutive ranges of at most `block` items.
void parallel_blocks(std::size_t count, std::size_t block, const std::function<void(IndexRange)>& work);

}  // namespace prognosa
