#pragma once

#include <cstddef>
#include <vector>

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

  /// Appends how long after `from` each step comes, for those within `until` of it.
  void append_steps(double from, double until, std::vector<double>& waits) const {
    for (std::size_t k = steps_by(from); k < times.size() && times[k] - from < until; ++k)
      waits.push_back(times[k] - from);
  }

  double after_steps(std::size_t steps) const { return steps == 0 ? 0 : values[steps - 1]; }
  double operator()(double time) const { return after_steps(steps_by(time)); }
};

}  // namespace prognosa
