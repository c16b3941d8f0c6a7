#pragma once

#include "prognosa/tasks/study.h"
#include "prognosa/tasks/validation.h"

namespace prognosa {

/// The patients columns that the study's options name, which are no terms.
std::vector<std::string> columns_set_aside(const Study& study, const Validation& validation);

/// A split would waste much of a small cohort, so a study that names no models and no validation cross-validates it.
void choose_validation(Study& study, const Cohort& cohort, const Context& context);

/// Chooses from the data whichever of the horizons, terms, times and models the study does not give, and says so.
void complete_study(Study& study, const Validation& validation, const Context& context);

}  // namespace prognosa
