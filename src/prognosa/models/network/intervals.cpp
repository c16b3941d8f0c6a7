#include "prognosa/models/network/intervals.h"

#include <cmath>

#include "prognosa/numeric/sort.h"
#include "prognosa/stats/kaplan_meier.h"

namespace prognosa {

Intervals Intervals::at_quantiles(const Outcomes& outcomes, std::size_t count) {
  const KaplanMeier curve(outcomes, sorted_order(outcomes.time));
  const double whole_fall = 1 - curve.steps.back().survival;
  Intervals intervals;
  double reached = 0;
  for (const KaplanMeier::Step& step : curve.steps) {
    const double quantile = std::floor(static_cast<double>(count) * ((1 - step.survival) / whole_fall));
    if (quantile > reached) intervals.ends.push_back(step.time);
    reached = quantile;
  }
  return intervals;
}

}  // namespace prognosa
