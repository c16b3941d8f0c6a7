#include "prognosa/stats/kaplan_meier.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cmath>

namespace prognosa {

KaplanMeier::KaplanMeier(const Outcomes& outcomes, std::span<const Row> rows) {
  for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    const double time = outcomes.time[rows[begin]];
    double deaths = 0;
    for (; end < rows.size() && outcomes.time[rows[end]] == time; ++end) deaths += outcomes.died[rows[end]];
    const auto at_risk = static_cast<double>(rows.size() - begin);
    if (deaths > 0) steps.push_back({time, at_risk, deaths, survival_after(steps.size()) * (1 - deaths / at_risk)});
  }
}

std::size_t KaplanMeier::steps_by(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(steps, time, {}, &Step::time) - steps.begin());
}

SurvivalEstimate clustered_survival(const Outcomes& outcomes, std::span<const Row> rows, double time,
                                    std::span<const Row> cluster) {
  const KaplanMeier curve(outcomes, rows);
  const std::size_t steps = curve.steps_by(time);
  const double survival = curve.survival_after(steps);
  if (survival == 0) return {0, missing};

  // A row moves log survival by the sum over steps of (its expected deaths - its deaths) / survivors.
  boost::unordered_flat_map<Row, double> influence;
  double expected = 0;
  std::size_t taken = 0;
  for (const Row row : rows) {
    for (; taken < steps && curve.steps[taken].time <= outcomes.time[row]; ++taken) {
      const KaplanMeier::Step& step = curve.steps[taken];
      expected += step.deaths / step.at_risk / (step.at_risk - step.deaths);
    }
    const bool died = outcomes.died[row] != 0 && outcomes.time[row] <= time;
    influence[cluster[row]] +=
        expected - (died ? 1 / (curve.steps[taken - 1].at_risk - curve.steps[taken - 1].deaths) : 0);
  }
  double variance = 0;
  for (const auto& [patient, shift] : influence) variance += shift * shift;
  return {survival, std::sqrt(variance)};
}

}  // namespace prognosa
