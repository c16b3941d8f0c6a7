#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/stats/elastic_net.h"

namespace prognosa {

struct PathPoint {
  double lambda;
  std::size_t nonzero;
  double loglik;
  double deviance = missing;  ///< Cross-validated, per death.
  double deviance_se = missing;
};

struct PenaltyPath {
  std::vector<PathPoint> points;
  double lambda = missing;  ///< The one chosen.
  bool converged = false;
};

/// Solves along `glmnet`'s grid of 100 lambdas, from the largest down to `lambda`, and leaves `net` at `lambda`.
PenaltyPath follow_path(ElasticNet& net, double l1_ratio, double lambda, const Context& context);

/// Follows the grid until the cross-validated deviance has clearly turned, and leaves `net` at its least.
/// A fold's deviance is twice the log-likelihood that its rows take from the whole (Verweij and van Houwelingen 1993).
/// `fold[row]` is below `count`.
PenaltyPath cross_validate_path(ElasticNet& net, double l1_ratio, std::span<const std::int32_t> fold, std::size_t count,
                                const Context& context);

}  // namespace prognosa
