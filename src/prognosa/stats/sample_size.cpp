#include "prognosa/stats/sample_size.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/missing.h"

namespace prognosa {
namespace {

constexpr double margin = 0.05;

/// `null_loglik` is for one patient.
SampleSize sample_size(double parameters, double null_loglik, double r2) {
  const double greatest = -std::expm1(2 * null_loglik);
  if (is_missing(r2)) r2 = 0.15 * greatest;
  const auto for_shrinkage = [&](double factor) {
    return std::ceil(parameters / ((factor - 1) * std::log1p(-r2 / factor)));
  };
  if (r2 >= greatest) return {r2, missing, missing, missing};
  return {r2, for_shrinkage(0.9), for_shrinkage(r2 / (r2 + margin * greatest)), missing};
}

}  // namespace

double SampleSize::minimum() const { return std::fmax(std::max(for_shrinkage, for_optimism), for_risk); }

SampleSize binary_sample_size(double parameters, double prevalence, double r2) {
  SampleSize size =
      sample_size(parameters, prevalence * std::log(prevalence) + (1 - prevalence) * std::log1p(-prevalence), r2);
  if (!is_missing(size.for_optimism))
    size.for_risk = std::ceil(std::pow(1.96 / margin, 2) * prevalence * (1 - prevalence));
  return size;
}

SampleSize survival_sample_size(double parameters, double deaths_per_patient, double r2) {
  const double deaths = std::ceil(deaths_per_patient * 1e4) / 1e4;
  return sample_size(parameters, deaths * std::log(deaths) - deaths, r2);
}

}  // namespace prognosa
