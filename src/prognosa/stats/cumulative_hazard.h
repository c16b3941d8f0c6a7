#pragma once

#include <vector>

#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// A step function that is 0 before its first time and flat after its last.
struct CumulativeHazard {
  std::vector<double> times;
  std::vector<double> values;

  /// How many steps are at or before `time`. Free of branches, since predictions call it for every row.
  std::size_t steps_by(double time) const {
    if (times.empty()) return 0;
    std::size_t first = 0;
    for (std::size_t count = times.size(); count > 1; count -= count / 2) {
      first += times[first + count / 2] <= time ? count / 2 : 0;
    }
    return first + (times[first] <= time ? 1 : 0);
  }

  double after_steps(std::size_t steps) const { return steps == 0 ? 0 : values[steps - 1]; }
  double operator()(double time) const { return after_steps(steps_by(time)); }
};

/// Each stratum's hazard where the columns are 0, under the model's own rule for ties, as in `survfit(coxph)`.
std::vector<CumulativeHazard> baseline_hazards(const PartialLikelihood& fitted);

}  // namespace prognosa
