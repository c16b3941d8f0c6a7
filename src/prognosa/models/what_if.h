#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/models/model.h"

namespace prognosa {

/// `NAME=VALUE` sets a column or measurement. `NAME+=NUMBER` raises one, or adds that many of an event.
struct Change {
  std::string name;
  bool adds = false;
  std::string value;

  static std::vector<Change> parse_list(std::string_view text);
};

/// A cohort with a patient of its own for each point, changed at the time that the model looks at.
struct Scenario {
  static Scenario make(const Model& model, const Cohort& cohort, const Points& points, std::span<const Change> changes);

  Cohort cohort;
  Points points;
};

/// `what_if`, from the `predictions` as things are and in the scenario.
Table what_if_table(const Table& actual, const Table& changed);

}  // namespace prognosa
