#include "prognosa/stats/log_rank.h"

#include <algorithm>

#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

ChiSquaredTest log_rank_test(const Outcomes& outcomes, std::span<const std::vector<Row>> groups,
                             const KaplanMeier& pooled) {
  Matrix shares(pooled.steps.size(), groups.size());
  std::vector<double> spread;
  for (const KaplanMeier::Step& step : pooled.steps) {
    spread.push_back(step.deaths * (step.at_risk - step.deaths) / std::max(1.0, step.at_risk - 1));
  }
  std::vector<double> excess(groups.size());
  std::vector<double> diagonal(groups.size());
  for (std::size_t g = 0; g < groups.size(); ++g) {
    RiskCounter counter(outcomes, groups[g]);
    for (const Row row : groups[g]) excess[g] += outcomes.died[row];
    for (std::size_t k = 0; k < pooled.steps.size(); ++k) {
      shares(k, g) = counter.at(pooled.steps[k].time) / pooled.steps[k].at_risk;
      excess[g] -= pooled.steps[k].deaths * shares(k, g);
      diagonal[g] += spread[k] * shares(k, g);
    }
  }
  Matrix variance = cross_product(shares, spread);
  variance *= -1;
  for (std::size_t g = 0; g < groups.size(); ++g) variance(g, g) += diagonal[g];
  return quadratic_test(excess, variance);  // the groups' excesses sum to 0, so the last drops out
}

}  // namespace prognosa
