#pragma once

#include <cstdint>
#include <vector>

#include "prognosa/cohort/cohort.h"
#include "prognosa/features/points.h"

// The only code that reads records for a model. It never looks past a snapshot's time.
namespace prognosa {

enum class Statistic : std::uint8_t { last, first, min, max, mean, sd, slope, count, since, bin };

/// A statistic of the records with `s - window <= time <= s`.
struct Summary {
  Statistic statistic = Statistic::last;
  double window = infinity;
  bool at_baseline = false;  ///< Takes `s` to be 0.

  /// For `bin`: the values counted are in `(above, up_to]`.
  double above = -infinity;
  double up_to = infinity;
};

/// The summary at each point, in one forward sweep. `first` and `last` average the records at one time. With too few
/// records a count is 0, and the others are missing.
std::vector<double> summarise(const Series& series, const Summary& summary, const Points& points);

}  // namespace prognosa
