#include "prognosa/stats/bootstrap.h"

#include <algorithm>

#include "prognosa/base/parallel.h"
#include "prognosa/base/random.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {

Resamples::Resamples(std::size_t patients, std::size_t resamples, std::uint64_t seed)
    : patients_(patients), batches_((resamples + resample_lanes - 1) / resample_lanes), seed_(seed) {
  constexpr std::size_t most_bytes = std::size_t{128} << 20U;
  kept_.resize(std::min(batches_, most_bytes / resample_lanes / std::max<std::size_t>(1, patients)));
  parallel_for(kept_.size(), [&](std::size_t batch) { kept_[batch] = draw(batch); });
}

std::vector<std::uint8_t> Resamples::draw(std::size_t batch) const {
  std::vector<std::uint8_t> counts(patients_ * resample_lanes);  // a count of 256 has a chance below 1e-500
  for (std::size_t lane = 0; lane < resample_lanes; ++lane) {
    Random random(seed_, Stream::bootstrap, batch * resample_lanes + lane);
    for (std::size_t i = 0; i < patients_; ++i) ++counts[random.below(patients_) * resample_lanes + lane];
  }
  return counts;
}

std::vector<double> Resamples::counts(std::size_t batch, std::span<const Row> patients) const {
  const std::vector<std::uint8_t> redrawn = batch < kept_.size() ? std::vector<std::uint8_t>() : draw(batch);
  const std::vector<std::uint8_t>& drawn = batch < kept_.size() ? kept_[batch] : redrawn;
  std::vector<double> gathered(patients.size() * resample_lanes);
  for (std::size_t i = 0; i < patients.size(); ++i) {
    std::copy_n(&drawn[patients[i] * resample_lanes], resample_lanes, &gathered[i * resample_lanes]);
  }
  return gathered;
}

BootstrapInterval percentile_interval(std::vector<double> replicates) {
  const std::size_t drawn = replicates.size();
  const std::size_t lost = std::erase_if(replicates, is_missing);
  if (drawn == 0 || lost * 20 > drawn) return {};
  sort_values(replicates);
  const auto at_most_zero = std::ranges::upper_bound(replicates, 0.0) - replicates.begin();
  const auto at_least_zero = replicates.end() - std::ranges::lower_bound(replicates, 0.0);
  // The sample counts as one more replicate, so that p is never 0 (Davison and Hinkley 1997, section 4.2).
  const auto tail = static_cast<double>(std::min(at_most_zero, at_least_zero) + 1);
  return {.lower = quantile(replicates, 0.025, QuantileType::type6),
          .upper = quantile(replicates, 0.975, QuantileType::type6),
          .p = std::min(1.0, 2 * tail / static_cast<double>(replicates.size() + 1))};
}

}  // namespace prognosa
