#pragma once

#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"
#include "prognosa/stats/cox_design.h"

namespace prognosa {

/// The rows of a Royston-Parmar likelihood, with identical ones merged: whole days and a few factors leave very few.
/// A late entry is a censored row of negative weight, which divides the likelihood by the survival up to it.
struct SplineData {
  /// `varying` are the columns that also multiply log time.
  SplineData(const Outcomes& outcomes, const ColumnSource& source, std::vector<std::size_t> varying);

  std::size_t size() const { return log_time.size(); }

  std::vector<double> log_time;
  std::vector<std::uint8_t> died;
  std::vector<double> weight;
  Matrix x;
  std::vector<std::size_t> varying;

  /// For each source row, the merged row of its exit and, if anybody enters late, of its entry or `no_level`.
  std::vector<Row> exit_row;
  std::vector<std::int32_t> entry_row;

  /// The deaths, merged again by all that the slope in time depends on: a row of each kind, and the kind's weight.
  std::vector<Row> slope_row;
  std::vector<double> slope_weight;
  std::vector<Row> slope_of;  ///< By merged row, for deaths.
};

}  // namespace prognosa
