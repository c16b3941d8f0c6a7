#include "prognosa/numeric/distributions.h"

#include <boost/math/distributions/students_t.hpp>
#include <boost/math/special_functions/erf.hpp>
#include <boost/math/special_functions/gamma.hpp>

#include <cmath>
#include <numbers>

#include "prognosa/base/missing.h"

namespace prognosa {
namespace {

constexpr boost::math::policies::policy<boost::math::policies::promote_double<false>> in_doubles;

}  // namespace

double normal_quantile(double probability) {
  return -std::numbers::sqrt2 * boost::math::erfc_inv(2 * probability, in_doubles);
}

double normal_cumulative_hazard(double z) {
  constexpr double underflow = 35;
  if (z > underflow) return z * z / 2 + std::log(z * std::sqrt(2 * std::numbers::pi)) + 1 / (z * z);  // Mills' ratio
  const double tail = std::erfc(std::abs(z) / std::numbers::sqrt2) / 2;
  return z > 0 ? -std::log(tail) : -std::log1p(-tail);
}

double t_p_value(double t, double df) {
  if (!std::isfinite(t) || df == infinity) return std::erfc(std::abs(t) / std::numbers::sqrt2);
  return 2 * boost::math::cdf(boost::math::students_t(df), -std::abs(t));
}

double t95(double df) { return std::isfinite(df) ? boost::math::quantile(boost::math::students_t(df), 0.975) : z95; }

double chi_squared_quantile(double probability, double df) {
  return 2 * boost::math::gamma_p_inv(df / 2, probability, in_doubles);
}

double chi_squared_p_value(double statistic, double df) {
  if (!std::isfinite(statistic) || !(df > 0)) return missing;
  return statistic <= 0 ? 1 : boost::math::gamma_q(df / 2, statistic / 2, in_doubles);
}

}  // namespace prognosa
