#pragma once

#include <span>

#include "prognosa/numeric/newton.h"

namespace prognosa {

struct Contrast {
  double estimate;
  double variance;  ///< Missing where there is none, as under a penalty.
  double df;        ///< Of Student's t. Infinite unless imputations were pooled.
};

/// A fit's coefficients with their final variance, which may be robust, pooled, or empty.
struct Estimates : Maximum {
  Matrix between;  ///< The part of the variance that is due to missing values. Empty without imputations.
  double imputations = 1;
  double deaths = 0;

  /// A weighted sum of the coefficients. Its estimate is missing if all that it weighs are aliased.
  Contrast contrast(std::span<const double> weights) const;
  Contrast coefficient(std::size_t j) const;
  std::size_t estimated() const;

 private:
  double degrees_of_freedom(double total, double from_missing) const;
};

/// Rubin's (1987) rules. A pooled fit has no log-likelihood, and has converged if every fit has.
Estimates pool(std::span<const Estimates> fits);

}  // namespace prognosa
