#pragma once

#include <string>
#include <vector>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/mapping.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// The records that a task will look at. A reader may leave the others unread.
struct RecordsNeeded {
  bool all_measurements = true;
  bool all_events = true;
  std::vector<std::string> names;

  static RecordsNeeded none() { return {false, false}; }
  bool any() const { return all_measurements || all_events || !names.empty(); }
};

/// What a task asks of a reader.
struct CohortQuery {
  std::string place;
  Settings settings;
  Mapping mapping;
  RecordsNeeded needed;

  ReadHints hints(std::vector<std::string> text_columns, std::vector<std::string> expected_columns) const {
    return {std::move(text_columns), std::move(expected_columns), settings.given(option::decimal),
            settings.given(option::encoding)};
  }
};

}  // namespace prognosa
