#pragma once

#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"

namespace prognosa {

/// `sum of l1[j] |b[j]| + l2[j] b[j]^2 / 2`.
struct PenaltyWeights {
  std::vector<double> l1;
  std::vector<double> l2;

  double at(std::span<const double> coefficients) const;
};

/// The `b` that maximises `score . d - d' information d / 2 - penalty(b)`, where `d = b - from`, by coordinate descent
/// (Friedman, Hastie and Tibshirani 2010). It stops when no coordinate would gain `tolerance`.
/// A coefficient with no information stays as it is.
std::vector<double> maximise_penalised_quadratic(const Matrix& information, std::span<const double> score,
                                                 std::span<const double> from, const PenaltyWeights& penalty,
                                                 double tolerance);

}  // namespace prognosa
