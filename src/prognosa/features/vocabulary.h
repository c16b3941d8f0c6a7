#pragma once

#include <string>
#include <vector>

#include "prognosa/features/expression.h"

namespace prognosa {

/// A cohort's names, which the shorthands of a formula stand for. Terms come out as they could be typed.
struct Vocabulary {
  std::vector<std::string> columns;
  std::vector<std::string> measurements;
  std::vector<std::string> events;
  std::vector<std::string> ungrouped_events;  ///< Raw codes beside a code map, which `.` and `history()` leave out.
  std::vector<std::string> set_aside;         ///< Columns that `.` has already left out.

  bool is_set_aside(std::string_view name) const;

  /// The variable once for each name that its pattern matches, as in `count(tr*)`, or just itself. A `*` is any text.
  std::vector<Expression> matches(const Expression& variable) const;

  /// `.`: every column, latest measurement and event count.
  std::vector<std::string> everything() const;

  /// `history(names..., window)`: each measurement's count, first, last, minimum, maximum and SD within any window, and
  /// each event's count in all and within the window or 180 days (Parikh et al. 2019). No names means all.
  std::vector<std::string> history(const Expression& call) const;
};

}  // namespace prognosa
