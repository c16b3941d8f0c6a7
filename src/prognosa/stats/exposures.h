#pragma once

#include <functional>
#include <span>

#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// What a row of a Cox model lived through, up to its death or last contact.
struct Exposure {
  double hazard;                       ///< `H`, the baseline hazard.
  std::span<const double> weighted;    ///< `M`, the same sum weighted by the risk sets' means.
  std::span<const double> death_mean;  ///< The mean at its death. Empty if it lived.

  /// The integral of `x - mean(t)` against the row's martingale (Therneau and Grambsch 2000, section 4.5):
  /// `died weight (x - mean) - r (x H - M)`.
  void score_residual(std::span<const double> x, double r, double weight, std::span<double> residual) const {
    for (std::size_t j = 0; j < x.size(); ++j) residual[j] = r * (weighted[j] - hazard * x[j]);
    for (std::size_t j = 0; j < death_mean.size(); ++j) residual[j] += weight * (x[j] - death_mean[j]);
  }
};

/// Walks `blocks`, which start a stratum, forward in time.
void for_each_exposure(const PartialLikelihood& fitted, IndexRange blocks,
                       const std::function<void(Row position, std::size_t stratum, const Exposure&)>& visit);

}  // namespace prognosa
