#pragma once

#include <optional>
#include <vector>

#include "prognosa/models/model.h"
#include "prognosa/numeric/splines.h"

namespace prognosa {

/// The times at which a landmark model has a baseline hazard: a grid, or the starts of strata of visits.
struct Landmarks {
  Times times;
  std::vector<double> starts;
  double spacing = 0;   ///< How far past the last start the model still answers.
  double span_end = 0;  ///< The place of the last centre of a varying effect.

  static Landmarks on_grid(std::vector<double> grid);
  static Landmarks at_visits(double stratum_width, double until);

  bool has_visits() const { return times.kind == Times::Kind::visits; }
  WendlandBasis basis(std::size_t size) const { return {starts.front(), span_end, size}; }

  /// The latest start at or before `s`, or the first if there is none.
  std::size_t stratum_of(double s) const;

  /// The training snapshots. With visits, each patient gives the first in a stratum: which is the last is known only
  /// later.
  Points snapshots(const Cohort& cohort, std::span<const Row> patients) const;
};

/// `last_informative_time` depends on no deaths but so many of the latest.
inline constexpr std::size_t deaths_that_end_landmarks = 90;

/// The latest time after which 30 of the patients still die, or a third of those who die if that is fewer.
double last_informative_time(const Cohort& cohort, std::span<const Row> patients);

}  // namespace prognosa
