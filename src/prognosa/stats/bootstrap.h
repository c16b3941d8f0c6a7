#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// Resamples are scored this many at once, one a vector lane.
inline constexpr std::size_t resample_lanes = 8;

/// Draws of the patients with replacement, in batches of `resample_lanes`. Each depends on the seed and its number
/// alone.
class Resamples {
 public:
  Resamples(std::size_t patients, std::size_t resamples, std::uint64_t seed);

  std::size_t batches() const { return batches_; }

  /// How often each of `patients` is drawn in each resample of the batch, at `i * resample_lanes + lane`.
  std::vector<double> counts(std::size_t batch, std::span<const Row> patients) const;

 private:
  std::vector<std::uint8_t> draw(std::size_t batch) const;

  std::size_t patients_;
  std::size_t batches_;
  std::uint64_t seed_;
  std::vector<std::vector<std::uint8_t>> kept_;  ///< The first batches, as far as memory allows. The rest are redrawn.
};

struct BootstrapInterval {
  double lower = missing;
  double upper = missing;
  double p = missing;  ///< Two-sided, against 0.
};

/// The 95% percentile interval, by R's type 6. There is none if over 5% of the replicates are missing: the others would
/// then be a picked few, and their spread too small.
BootstrapInterval percentile_interval(std::vector<double> replicates);

}  // namespace prognosa
