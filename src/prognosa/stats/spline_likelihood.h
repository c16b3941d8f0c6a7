#pragma once

#include <span>
#include <vector>

#include "prognosa/numeric/newton.h"
#include "prognosa/stats/spline_curve.h"
#include "prognosa/stats/spline_data.h"

namespace prognosa {

/// What the coefficients multiply: the spline's basis, the columns, and the varying columns times log time.
struct SplineDesign {
  /// `x` has a row for each of the data's: its own columns, or others if none varies.
  SplineDesign(const SplineData& data, std::span<const double> knots, const Matrix& x);

  Matrix values;
  Matrix slopes;  ///< Their derivatives in log time, for each of the data's kinds of death.
  std::vector<double> reach;
};

/// The full log-likelihood of a Royston-Parmar model, on the scale of days, as in `flexsurvspline`.
///
/// With `eta` the linear predictor and `F` the scale's distribution, a censored row adds `log(1 - F(eta))`, and a death
/// `log(F'(eta)) + log(d eta / d log t) - log t`. Without late entry it is concave on all three scales, so Newton's
/// method reaches the maximum from any start at which the spline rises at every death.
class SplineLikelihood {
 public:
  /// Keeps references to the first two.
  SplineLikelihood(const SplineData& data, const SplineDesign& design, Scale scale);

  /// Minus infinity where the spline does not rise at some death.
  double evaluate(std::span<const double> coefficients);

  /// At the coefficients last given to `evaluate`, like `cluster_scores`.
  Derivatives derivatives() const;

  /// With no `start`, it starts from the straight line through the log times' mean and spread.
  Maximum maximise(std::vector<double> start = {});

  /// The score of each `cluster[row]` of the source rows.
  Matrix cluster_scores(const Outcomes& outcomes, std::span<const Row> cluster) const;

 private:
  double evaluate_rows(IndexRange rows, const double* coefficients);
  Derivatives derivatives_with(std::span<const double> curvature) const;

  const SplineData& data_;
  const SplineDesign& design_;
  Scale scale_;
  std::vector<double> gradient_;   ///< Of each row's term in its `eta`, weighted.
  std::vector<double> curvature_;  ///< Minus the second derivative.
  std::vector<double> slopes_;
};

}  // namespace prognosa
