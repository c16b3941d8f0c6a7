#pragma once

#include <vector>

#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/pace.h"

namespace prognosa {

/// What a curve's few values say of its components, if these and the errors are normal. The equations have a row for
/// each component and not for each value (Woodbury's identity), so the work is linear in the values.
class PaceScorer {
 public:
  /// Keeps a reference.
  explicit PaceScorer(const Pace& pace);

  /// The expected scores of the kept components, a row for each curve.
  Matrix scores(const SparseCurves& curves) const;

  /// On the grid, half the width of a fitted curve's 95% simultaneous band (Yao, Mueller and Wang 2005, section 2.4).
  std::vector<double> band(const SparseCurves& curves, std::size_t curve) const;

  /// Minus twice the log-likelihood, less a constant.
  double deviance(const SparseCurves& curves) const;

 private:
  struct Equations {
    Cholesky factors;            ///< Of `L' L + error_variance I`, for the loadings `L` of the curve's days.
    std::vector<double> loaded;  ///< `L' residuals`.
    double squares;
  };
  Equations equations(const SparseCurves& curves, std::size_t curve) const;

  const Pace& pace_;
  Matrix loadings_;  ///< By day, each eigenfunction times the root of its eigenvalue.
};

}  // namespace prognosa
