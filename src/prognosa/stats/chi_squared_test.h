#pragma once

#include <span>

#include "prognosa/base/table.h"
#include "prognosa/numeric/matrix.h"

namespace prognosa {

struct ChiSquaredTest {
  double statistic = missing;
  double df = 0;

  /// `statistic`, `df` and `p`.
  Cells cells() const;
};

/// `v' V^-1 v`, on as many degrees of freedom as `V` has rank: a Wald test of estimates, or a score test of scores.
ChiSquaredTest quadratic_test(std::span<const double> values, const Matrix& variance);

}  // namespace prognosa
