#include "prognosa/stats/proportional_hazards.h"

#include <algorithm>
#include <numeric>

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

std::vector<LocalEffects> schoenfeld_means(const PartialLikelihood& fitted, const Maximum& maximum,
                                           const KaplanMeier& pooled) {
  const RiskSets& sets = fitted.sets();
  const double span_deaths = std::max(10.0, static_cast<double>(sets.deaths) / 12);
  std::vector<double> ends;
  std::vector<LocalEffects> spans;
  double deaths = 0;
  double middle = missing;
  for (const KaplanMeier::Step& step : pooled.steps) {
    deaths += step.deaths;
    if (is_missing(middle) && deaths >= span_deaths / 2) middle = step.time;
    if (deaths < span_deaths) continue;
    ends.push_back(step.time);
    spans.push_back({std::exchange(middle, missing)});
    deaths = 0;
  }
  if (spans.size() < 2) return {};
  ends.back() = infinity;
  const auto span_of = [&](std::size_t k) {
    return static_cast<std::size_t>(std::ranges::lower_bound(ends, sets.steps[k].time) - ends.begin());
  };

  const Matrix residuals = fitted.sum_over_steps(spans.size(), [&](std::size_t k, auto u, auto v, Matrix& sums) {
    const PartialLikelihood::StepSums& step = fitted.step_sums()[k];
    const std::span<double> sum = sums.row(span_of(k));
    for (std::size_t j = 0; j < sum.size(); ++j) sum[j] -= (step.hazard - step.spared) * u[j] + step.spared * v[j];
    for (Row i = sets.steps[k].begin; i < sets.steps[k].begin + sets.steps[k].deaths; ++i) {
      const std::span<const double> x = fitted.design().x.row(i);
      const double weight = sets.weight_at(i);
      for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += weight * x[j];
    }
  });
  std::vector<double> weights(spans.size());
  for (std::size_t k = 0; k + 1 < sets.steps.size(); ++k) weights[span_of(k)] += sets.steps[k].weight;
  const double total = std::reduce(weights.begin(), weights.end());
  for (std::size_t s = 0; s < spans.size(); ++s) {
    for (std::size_t j = 0; j < residuals.cols(); ++j) {
      spans[s].estimate.push_back(maximum.coefficients[j] +
                                  total / weights[s] * dot(maximum.variance.row(j), residuals.row(s)));
      spans[s].variance.push_back(total / weights[s] * maximum.variance(j, j));
    }
  }
  return spans;
}

}  // namespace prognosa
