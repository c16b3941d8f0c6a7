#include "prognosa/numeric/distributions.h"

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

double normal_p_value(double z) { return std::erfc(std::abs(z) / std::numbers::sqrt2); }

double chi_squared_p_value(double statistic, double df) {
  if (!std::isfinite(statistic) || !(df > 0)) return missing;
  return statistic <= 0 ? 1 : boost::math::gamma_q(df / 2, statistic / 2, in_doubles);
}

}  // namespace prognosa
