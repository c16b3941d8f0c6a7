#pragma once

#include <set>
#include <span>
#include <vector>

#include "prognosa/features/design.h"
#include "prognosa/stats/estimates.h"
#include "prognosa/stats/logistic_likelihood.h"

namespace prognosa {

struct PooledOdds {
  Estimates estimates;  ///< The intercept, the leading columns, then the design's.
  std::size_t cases = 0;
  std::size_t patients = 0;

  /// Each (variable, level) that is all yes or all no. Its coefficient would be infinite, and the others are then as
  /// without its rows, so those are left out.
  std::set<std::pair<std::size_t, std::size_t>> one_sided;
};

/// A logistic regression of each target on the leading columns and the design, pooled over the imputations by Rubin's
/// rules.
std::vector<PooledOdds> fit_pooled_odds(const Matrix& leading, std::span<const Design> designs,
                                        std::span<const BinaryOutcomes> targets);

}  // namespace prognosa
