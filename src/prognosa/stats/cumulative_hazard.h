#pragma once

#include <cstddef>
#include <vector>

#include "prognosa/numeric/sort.h"

namespace prognosa {

/// A step function that is 0 before its first time and flat after its last.
struct CumulativeHazard {
  std::vector<double> times;
  std::vector<double> values;

  /// How many steps are at or before `time`.
  std::size_t steps_by(double time) const { return count_at_most(times, time); }

  /// Appends how long after `from` each step comes, for those within `until` of it.
  void append_steps(double from, double until, std::vector<double>& waits) const {
    for (std::size_t k = steps_by(from); k < times.size() && times[k] - from < until; ++k)
      waits.push_back(times[k] - from);
  }

  double after_steps(std::size_t steps) const { return steps == 0 ? 0 : values[steps - 1]; }
  double operator()(double time) const { return after_steps(steps_by(time)); }
};

}  // namespace prognosa
