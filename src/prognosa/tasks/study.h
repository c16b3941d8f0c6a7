#pragma once

#include <string>
#include <vector>

#include "prognosa/models/model.h"
#include "prognosa/tasks/task.h"

namespace prognosa {

struct StudyModel {
  std::string name;
  const Family* family;
  Settings settings;  ///< Its own. The study's fill in the rest.
  Settings defaults;  ///< Where both are silent.
};

/// Models fitted and judged on the same patients. `compare`, `run` and `demo` each fill one.
struct Study {
  std::string title = "Comparison of near-term survival models";
  std::string data;
  Settings settings;
  std::vector<StudyModel> models;  ///< With none, it takes every family that suits the cohort, and their ensemble.

  /// For a study from a file, which also leaves final models and a record in `--out`, and can resume.
  std::string file;
};

/// The options that a study's settings may hold.
std::vector<OptionGroup> study_option_groups();

/// The tables of a study that are laid out for a person.
std::vector<std::string_view> study_highlights();

/// The models' own tables gain a column `model`, with `summary` as `models`, and the tables of `evaluate` follow.
Results run_study(Study study, const Reader& reader, const Context& context);

}  // namespace prognosa
