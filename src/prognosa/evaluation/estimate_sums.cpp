#include "prognosa/evaluation/estimate_sums.h"

#include <algorithm>

#include "prognosa/stats/bootstrap.h"

namespace prognosa {

Estimate difference(Estimate a, const Estimate& b) {
  a.value -= b.value;
  a.apparent -= b.apparent;
  std::ranges::transform(a.replicates, b.replicates, a.replicates.begin(), std::minus());
  return a;
}

Estimate weighted_mean(std::span<const Estimate> estimates, std::span<const double> weights) {
  const std::size_t resamples = estimates.empty() ? 0 : estimates.front().replicates.size();
  Estimate mean{0, std::vector<double>(resamples), estimates.size(), 0};
  double total = 0;
  std::vector<double> totals(resamples);
  for (std::size_t e = 0; e < estimates.size(); ++e) {
    const Estimate& estimate = estimates[e];
    const double weight = weights.empty() ? 1 : weights[e];
    mean.value += weight * estimate.value;
    mean.apparent += weight * estimate.apparent;
    total += weight;
    for (std::size_t b = 0; b < resamples; ++b) {
      if (is_missing(estimate.replicates[b])) continue;
      mean.replicates[b] += weight * estimate.replicates[b];
      totals[b] += weight;
    }
  }
  mean.value /= total;
  mean.apparent /= total;
  std::ranges::transform(mean.replicates, totals, mean.replicates.begin(), std::divides());
  return mean;
}

Estimate mean_over_times(std::span<const Scores* const> times, std::size_t model, std::size_t metric) {
  std::vector<Estimate> estimates;
  std::vector<double> weights;
  for (const Scores* scores : times) {
    estimates.push_back(scores->models[model].metrics[metric]);
    weights.push_back(static_cast<double>(scores->snapshots));
  }
  return weighted_mean(estimates, weights);
}

Cells interval_cells(const Estimate& estimate, const std::array<std::string_view, 3>& names) {
  const BootstrapInterval interval =
      is_missing(estimate.value) ? BootstrapInterval() : percentile_interval(estimate.replicates);
  return {{names[0], estimate.value}, {names[1], interval.lower}, {names[2], interval.upper}};
}

}  // namespace prognosa
