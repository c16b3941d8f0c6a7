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

  decltype(ReadHints::on_open) on_open = ReadHints().on_open;

  ReadHints hints(std::vector<std::string> text_columns, std::vector<std::string> expected_columns) const {
    return {.text_columns = std::move(text_columns),
            .expected_columns = std::move(expected_columns),
            .decimal_mark = settings.given(option::decimal),
            .encoding = settings.given(option::encoding),
            .on_open = on_open};
  }
};

}  // namespace prognosa
