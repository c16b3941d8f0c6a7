#pragma once

#include "prognosa/numeric/newton.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// The log-likelihood of `log H(t) = z b`, where `z` is 1, `log t` and the columns (Collett 2015, chapter 5). Each row
/// gives `died (z b + log b1 - log t) - exp(z b)`, which is concave.
class WeibullLikelihood {
 public:
  WeibullLikelihood(const Matrix& columns, const Outcomes& outcomes);

  /// `z` of one row.
  static void fill(std::span<const double> columns, double time, std::span<double> z);

  double evaluate(std::span<const double> coefficients);
  Derivatives derivatives() const;
  Maximum maximise();

 private:
  Matrix z_;
  std::vector<double> death_totals_;  ///< Of each column of `z`, so that the first counts the deaths.
  std::vector<double> hazards_;
  double shape_ = 1;
};

}  // namespace prognosa
