#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"

namespace prognosa {

struct Derivatives {
  std::vector<double> score;  ///< The gradient of a log-likelihood.
  Matrix information;         ///< Minus its Hessian.
};

/// A concave log-likelihood.
struct Objective {
  /// The value at these coefficients, or anything not finite where it cannot be worked out.
  std::function<double(std::span<const double>)> value;

  /// The derivatives at the coefficients last given to `value`.
  std::function<Derivatives()> derivatives;

  /// The most that a unit of each coefficient moves a linear predictor. It makes every test free of the columns' units.
  std::vector<double> reach;

  /// The information that each coefficient would have if its column were of any use.
  std::vector<double> usual_information;
};

enum class Stop : std::uint8_t { converged, iteration_limit, infinite_coefficient };

struct Maximum {
  std::vector<double> coefficients;  ///< 0 where aliased.
  std::vector<bool> aliased;         ///< Constant, or collinear with earlier columns.
  double loglik = 0;
  Matrix information;
  Matrix variance;  ///< The inverse of the information, with 0 where aliased.
  Stop stop = Stop::converged;
  std::size_t runaway = 0;  ///< Unless converged, the coefficient that was moving most.
};

/// Newton's method with step halving. On return, the objective was last evaluated at the result.
Maximum maximise(const Objective& objective, std::vector<double> start);

}  // namespace prognosa
