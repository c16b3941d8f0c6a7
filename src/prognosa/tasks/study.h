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
};

/// Models fitted and judged on the same patients. `compare`, `run` and `demo` each fill one.
struct Study {
  std::string title = "Comparison of near-term survival models";
  std::string data;
  Settings settings;
  std::vector<StudyModel> models;
};

/// The options that a study's settings may hold.
std::vector<OptionGroup> study_option_groups();

/// The tables of a study that are laid out for a person.
std::vector<std::string_view> study_highlights();

/// `cohort` counts the training and test patients. The models' own tables gain a column `model`, with `summary` as
/// `models`, and the tables of `evaluate` follow.
Results run_study(const Study& study, const Reader& reader, const Context& context);

}  // namespace prognosa
