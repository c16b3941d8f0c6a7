#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace prognosa {

/// Harrell's default knots for a restricted cubic spline (Regression Modeling Strategies, 2015, section 2.4.6), with
/// the rules of `Hmisc::rcspline.eval` for heaped and small samples. `sorted` has no missing value.
/// Fewer than `count` may be distinct, and fewer than 3 means that no spline can be made.
std::vector<double> rcs_knots(std::span<const double> sorted, std::size_t count);

/// Nonlinear column `j`, from 0 to `knots.size() - 3`, of the restricted cubic spline (ibid., equation 2.25), divided
/// by the square of the knots' range so that it has the unit of `x`.
double rcs_column(double x, std::span<const double> knots, std::size_t j);

/// The basis of an effect that changes with time: 1, then `phi(|s - c_i| / r)` at `size` even centres from `first` to
/// `last`, where `r` is three spacings and `phi(u) = (1 - u)^5 (8u^2 + 5u + 1)` below 1 (Wendland 1995).
struct WendlandBasis {
  double first = 0;
  double last = 0;
  std::size_t size = 0;

  /// Function `i`, from 0 (the constant) to `size`. Past the last centre it keeps its value there.
  double operator()(std::size_t i, double s) const;
};

}  // namespace prognosa
