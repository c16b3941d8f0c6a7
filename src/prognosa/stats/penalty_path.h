#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "prognosa/base/column.h"
#include "prognosa/base/context.h"
#include "prognosa/stats/elastic_net.h"

namespace prognosa {

/// Makes the problem of the rows that are not `left_out`, or of all if that is empty.
using PenalisedData = std::function<std::unique_ptr<PenalisedProblem>(const std::function<bool(Row)>& left_out)>;

struct PathPoint {
  double lambda;
  std::size_t nonzero;
  double loglik;
  double deviance = missing;  ///< Cross-validated, per death, or for a logistic model per row.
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
PenaltyPath cross_validate_path(ElasticNet& net, const PenalisedData& data, double l1_ratio,
                                std::span<const std::int32_t> fold, std::size_t count, const Context& context);

}  // namespace prognosa
