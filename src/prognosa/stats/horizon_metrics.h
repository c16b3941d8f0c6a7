#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "prognosa/stats/bootstrap.h"
#include "prognosa/stats/horizon_sample.h"

namespace prognosa {

/// Weights of a sample's rows: row `i` of lane `l` is at `i * lanes + l`.
struct LaneWeights {
  std::size_t lanes;               ///< 1 or `resample_lanes`.
  std::span<const double> counts;  ///< How many times each row is drawn.

  /// The counts over the chance of being uncensored, for the deaths and the living. Empty for Kaplan-Meier's.
  std::span<const double> uncensored;
};

/// Each metric of each model in each lane, at `(model * metrics.size() + metric) * lanes + lane`.
/// A metric that does not exist is missing.
std::vector<double> horizon_metrics(const HorizonSample& sample, std::span<const PreparedRisks> models,
                                    std::span<const Metric> metrics, const LaneWeights& weights);

/// `1 / G(T-)` for a death and `1 / G(h)` for the living, where `G` is the Kaplan-Meier curve of censoring, and 0 for
/// the censored. Each is multiplied by any case weight.
std::vector<double> kaplan_meier_weights(const HorizonSample& sample);

}  // namespace prognosa
