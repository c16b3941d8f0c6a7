#pragma once

#include <algorithm>
#include <vector>

#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// Follow-up cut into `(0, ends[0]]`, `(ends[0], ends[1]]`, and so on, up to the last death.
struct Intervals {
  /// At most `count`, over each of which the Kaplan-Meier curve falls about equally. Tied deaths stay together.
  static Intervals at_quantiles(const Outcomes& outcomes, std::size_t count);

  std::size_t size() const { return ends.size(); }
  double start(std::size_t k) const { return k == 0 ? 0 : ends[k - 1]; }

  /// The one that holds `time`, or the last.
  std::size_t of(double time) const {
    return static_cast<std::size_t>(std::lower_bound(ends.begin(), ends.end() - 1, time) - ends.begin());
  }

  /// The interval as an input of a network: even steps with a standard deviation of about 1.
  double as_input(std::size_t k) const {
    return 3.5 * ((static_cast<double>(k) + 0.5) / static_cast<double>(size()) - 0.5);
  }

  std::vector<double> ends;
};

}  // namespace prognosa
