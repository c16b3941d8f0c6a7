#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace prognosa {

/// What is linear in the covariates: the log cumulative hazard, the log odds of death, or its probit.
enum class Scale : std::uint8_t { hazard, odds, normal };
std::string_view name_of(Scale scale);
Scale parse_scale(std::string_view name);

/// `-log(survival)` where the linear predictor is `eta`, and its derivative.
double cumulative_hazard_of(Scale scale, double eta);
double hazard_slope_of(Scale scale, double eta);

/// The variance of the scale's error distribution.
double error_variance(Scale scale);

/// Royston and Parmar's (2002) natural cubic spline in `u = log(time)`, with `flexsurv`'s basis: 1, `u`, and for each
/// interior knot `(u - k)^3 - l (u - first)^3 - (1 - l) (u - last)^3`, where cubes are of positive parts and
/// `l = (last - k) / (last - first)`. Both write one value a knot.
void spline_basis(std::span<const double> knots, double u, std::span<double> values);
void spline_basis_slopes(std::span<const double> knots, double u, std::span<double> slopes);

/// Whether they rise strictly, and are neither too few nor too many. Two may be equal if there are no others.
bool are_spline_knots(std::span<const double> knots);

/// The spline plus `tilt * u`, made never to fall: where it would, it keeps its highest value so far.
class RisingSpline {
 public:
  static constexpr std::size_t most_knots = 22;

  /// Keeps references to both spans.
  RisingSpline(std::span<const double> knots, std::span<const double> gamma, double tilt = 0);

  /// If not, it falls from infinity at time 0, and no curve can be made of it.
  bool starts_rising() const { return slope(knots_.front()) > 0; }

  /// The place at or before `u` where the spline is highest.
  double highest_by(double u) const;
  double operator()(double u) const { return raw(highest_by(u)); }

  /// The most that survival would climb back between the outer knots, if the spline were left to fall.
  double greatest_recovery(Scale scale) const;

 private:
  double raw(double u) const;
  double slope(double u) const;

  std::span<const double> knots_;
  std::span<const double> gamma_;
  double tilt_;
  std::vector<double> turns_;  ///< Where the slope changes sign, in order.
};

}  // namespace prognosa
