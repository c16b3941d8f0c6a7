#include "prognosa/stats/proportional_hazards.h"

#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

/// `g` at each step, centred over the deaths.
std::vector<double> transformed_times(const RiskSets& sets, const KaplanMeier& pooled) {
  std::vector<double> g(sets.steps.size() - 1);
  double mean = 0;
  for (std::size_t k = 0; k < g.size(); ++k) {
    if (sets.steps[k].deaths == 0) continue;
    g[k] = 1 - pooled.survival_after(pooled.steps_by(sets.steps[k].time) - 1);
    mean += g[k] * sets.steps[k].deaths / static_cast<double>(sets.deaths);
  }
  for (double& value : g) value -= mean;
  return g;
}

}  // namespace

ProportionalHazardsTest::ProportionalHazardsTest(const PartialLikelihood& fitted, const Maximum& maximum,
                                                 const KaplanMeier& pooled) {
  std::vector<double> g = transformed_times(fitted.sets(), pooled);
  const Derivatives linear = fitted.derivatives(g);
  for (double& value : g) value *= value;

  // The new score's variance, less what fitting the coefficients has taken from it.
  score_ = linear.score;
  variance_ = fitted.derivatives(g).information;
  const Matrix explained = sandwich(linear.information, maximum.variance);
  for (std::size_t i = 0; i < score_.size(); ++i) {
    for (std::size_t j = 0; j < score_.size(); ++j) {
      variance_(i, j) = maximum.aliased[i] || maximum.aliased[j] ? 0 : variance_(i, j) - explained(i, j);
    }
  }
}

ChiSquaredTest ProportionalHazardsTest::of(std::span<const std::size_t> coefficients) const {
  std::vector<double> score;
  for (const std::size_t j : coefficients) score.push_back(score_[j]);
  return quadratic_test(score, submatrix(variance_, coefficients));
}

}  // namespace prognosa
