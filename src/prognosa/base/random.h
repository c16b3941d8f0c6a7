#pragma once

#include <boost/random/splitmix64.hpp>
#include <boost/random/uniform_int_distribution.hpp>
#include <boost/random/xoshiro.hpp>

#include <cstdint>
#include <utility>
#include <vector>

namespace prognosa {

/// Each use of chance has a stream of its own, so that one use never shifts another.
enum class Stream : std::uint8_t {
  bootstrap,
  split,
  simulation,
  folds,
  penalty_folds,
  imputation,
  refitting,
  selection,
  early_stopping,
  trees,
  mixture,
  shown_patients,
  network,
  baseline_sample,
  tuning_folds,
  tuning,
  stacking,
  explanation,
  calendar
};

/// Scatters the bits of `value`.
inline std::uint64_t mix_bits(std::uint64_t value) { return boost::random::splitmix64(value)(); }

/// The draws of one work item. They depend on the seed and the item, never on the thread.
class Random {
 public:
  Random(std::uint64_t seed, Stream stream, std::uint64_t item)
      : engine_(mix_bits(mix_bits(mix_bits(seed) + static_cast<std::uint64_t>(stream)) + item)) {}

  /// One of 0 to `count - 1`.
  std::size_t below(std::size_t count) {
    return boost::random::uniform_int_distribution<std::size_t>(0, count - 1)(engine_);
  }

  /// A draw from one of Boost's distributions, which are the same everywhere.
  template <class Distribution>
  auto draw(Distribution&& distribution) {
    return std::forward<Distribution>(distribution)(engine_);
  }

  /// Fisher-Yates, because `std::shuffle` differs between standard libraries.
  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  boost::random::xoshiro256pp engine_;
};

}  // namespace prognosa
