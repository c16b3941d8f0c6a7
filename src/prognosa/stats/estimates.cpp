#include "prognosa/stats/estimates.h"

#include <algorithm>

#include "prognosa/base/missing.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

// Barnard and Rubin (1999). The complete data's degrees of freedom are the deaths less the coefficients, as in `mice`.
double Estimates::degrees_of_freedom(double total, double from_missing) const {
  const double share = from_missing / total;
  const double complete = std::max(1.0, deaths - static_cast<double>(estimated()));
  const double observed = (complete + 1) / (complete + 3) * complete * (1 - share);
  return 1 / (share * share / (imputations - 1) + 1 / observed);
}

Contrast Estimates::contrast(std::span<const double> weights) const {
  bool is_estimated = false;
  for (std::size_t j = 0; j < weights.size(); ++j) is_estimated |= weights[j] != 0 && !aliased[j];
  if (!is_estimated) return {missing, missing, infinity};
  const double total = variance.rows() == 0 ? missing : quadratic_form(variance, weights);
  return {dot(weights, coefficients), total,
          between.rows() == 0 ? infinity : degrees_of_freedom(total, quadratic_form(between, weights))};
}

Contrast Estimates::coefficient(std::size_t j) const {
  if (aliased[j]) return {missing, missing, infinity};
  const double total = variance.rows() == 0 ? missing : variance(j, j);
  return {coefficients[j], total, between.rows() == 0 ? infinity : degrees_of_freedom(total, between(j, j))};
}

std::size_t Estimates::estimated() const { return static_cast<std::size_t>(std::ranges::count(aliased, false)); }

Estimates pool(std::span<const Estimates> fits) {
  const auto failed = std::ranges::find_if(fits, [](const Estimates& fit) { return fit.stop != Stop::converged; });
  if (failed != fits.end() || fits.size() == 1) return failed != fits.end() ? *failed : fits.front();
  Estimates pooled = fits.front();
  const double m = pooled.imputations = static_cast<double>(fits.size());
  pooled.loglik = missing;
  Matrix deviations(fits.size(), pooled.coefficients.size());
  for (std::size_t j = 0; j < deviations.cols(); ++j) {
    double mean = 0;
    for (const Estimates& fit : fits) mean += fit.coefficients[j] / m;
    for (std::size_t i = 0; i < fits.size(); ++i) deviations(i, j) = fits[i].coefficients[j] - mean;
    pooled.coefficients[j] = mean;
    pooled.aliased[j] = std::ranges::all_of(fits, [&](const Estimates& fit) { return fit.aliased[j]; });
  }
  if (pooled.variance.rows() == 0) return pooled;
  for (const Estimates& fit : fits.subspan(1)) pooled.variance += fit.variance;
  pooled.variance *= 1 / m;
  pooled.between = cross_product(deviations);
  pooled.between *= (1 + 1 / m) / (m - 1);
  pooled.variance += pooled.between;
  return pooled;
}

}  // namespace prognosa
