#pragma once

#include "prognosa/cohort/resampling.h"
#include "prognosa/io/file_reader.h"
#include "prognosa/tasks/loading.h"

namespace prognosa {

/// The first patients of the example, with one lab as an event too.
inline const Cohort& small_cohort() {
  static const Cohort cohort = [] {
    Cohort few =
        take(load_cohort(FileReader(), PROGNOSA_SOURCE_DIR "/examples/pbcseq", {}, Need::outcomes, {}), all_rows(8));
    few.events = {"events.csv", {few.measurements.series.front()}};
    few.events.series.front().name = "chemo";
    few.events.series.front().value.clear();
    return few;
  }();
  return cohort;
}

}  // namespace prognosa
