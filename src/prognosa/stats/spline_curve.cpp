#include "prognosa/stats/spline_curve.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "prognosa/base/options.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

const std::vector<std::string> scale_names{"hazard", "odds", "normal"};

template <class Power>
void fill_knot_terms(std::span<const double> knots, double u, std::span<double> out, Power power) {
  const double from_first = power(std::max(0.0, u - knots.front()));
  const double from_last = power(std::max(0.0, u - knots.back()));
  const double per_range = 1 / (knots.back() - knots.front());
  for (std::size_t j = 1; j + 1 < knots.size(); ++j) {
    const double share = (knots.back() - knots[j]) * per_range;
    out[j + 1] = power(std::max(0.0, u - knots[j])) - share * from_first - (1 - share) * from_last;
  }
}

}  // namespace

std::string_view name_of(Scale scale) { return scale_names[static_cast<std::size_t>(scale)]; }

Scale parse_scale(std::string_view name) { return static_cast<Scale>(value::choose(name, scale_names)); }

bool are_spline_knots(std::span<const double> knots) {
  const auto too_close = [](double a, double b) { return !(b - a > 1e-9); };
  return knots.size() == 2 ? knots[0] <= knots[1]
                           : knots.size() > 2 && knots.size() <= RisingSpline::most_knots &&
                                 std::ranges::adjacent_find(knots, too_close) == knots.end();
}

double cumulative_hazard_of(Scale scale, double eta) {
  if (scale == Scale::hazard) return std::exp(eta);
  if (scale == Scale::odds) return std::max(eta, 0.0) + std::log1p(std::exp(-std::abs(eta)));
  return normal_cumulative_hazard(eta);
}

double hazard_slope_of(Scale scale, double eta) {
  if (scale == Scale::hazard) return std::exp(eta);
  if (scale == Scale::odds) return 1 / (1 + std::exp(-eta));
  return std::exp(normal_cumulative_hazard(eta) - eta * eta / 2) / std::sqrt(2 * std::numbers::pi);
}

double error_variance(Scale scale) {
  return scale == Scale::normal ? 1 : std::numbers::pi * std::numbers::pi / (scale == Scale::hazard ? 6 : 3);
}

void spline_basis(std::span<const double> knots, double u, std::span<double> values) {
  values[0] = 1;
  values[1] = u;
  fill_knot_terms(knots, u, values, [](double x) { return x * x * x; });
}

void spline_basis_slopes(std::span<const double> knots, double u, std::span<double> slopes) {
  slopes[0] = 0;
  slopes[1] = 1;
  fill_knot_terms(knots, u, slopes, [](double x) { return 3 * x * x; });
}

RisingSpline::RisingSpline(std::span<const double> knots, std::span<const double> gamma, double tilt)
    : knots_(knots), gamma_(gamma), tilt_(tilt) {
  // Between two knots the slope is `a t^2 + b t + c`, with `t` from 0 to 1.
  for (std::size_t k = 0; k + 1 < knots.size(); ++k) {
    const double c = slope(knots[k]);
    const double at_end = slope(knots[k + 1]);
    const double a = 2 * (c + at_end) - 4 * slope((knots[k] + knots[k + 1]) / 2);
    const double b = at_end - c - a;
    const double discriminant = b * b - 4 * a * c;
    if (discriminant < 0) continue;
    const double q = -(b + std::copysign(std::sqrt(discriminant), b)) / 2;  // this form keeps both roots accurate
    for (const double t : {q / a, c / q}) {
      if (t >= 0 && t <= 1) turns_.push_back(std::lerp(knots[k], knots[k + 1], t));
    }
  }
  std::ranges::sort(turns_);
}

double RisingSpline::raw(double u) const {
  std::array<double, most_knots> basis{};
  spline_basis(knots_, u, basis);
  return dot(gamma_, basis) + tilt_ * u;
}

double RisingSpline::slope(double u) const {
  std::array<double, most_knots> basis{};
  spline_basis_slopes(knots_, u, basis);
  return dot(gamma_, basis) + tilt_;
}

double RisingSpline::highest_by(double u) const {
  double highest = u;
  for (const double turn : turns_) {
    if (turn < u && raw(turn) > raw(highest)) highest = turn;
  }
  return highest;
}

double RisingSpline::greatest_recovery(Scale scale) const {
  const auto survival = [&](double eta) { return std::exp(-cumulative_hazard_of(scale, eta)); };
  const auto recovery = [&](double u) { return survival(raw(u)) - survival((*this)(u)); };
  double greatest = recovery(knots_.back());
  for (const double turn : turns_) greatest = std::max(greatest, recovery(turn));
  return greatest;
}

}  // namespace prognosa
