#pragma once

#include <string>

#include "prognosa/models/model_file.h"
#include "prognosa/trajectories/trajectories.h"

// Each source keeps references to its arguments.
namespace prognosa {

/// A measurement's records, converted to `unit` unless that is empty.
VisitSource measured_visits(const Cohort& cohort, const std::string& name, const std::string& unit);

/// A model's risk, or score, at each visit. A model remembers the deaths of its training patients, so their risks come
/// from refitting it without their fold. That is refused unless the cohort holds all of them. A regression with few
/// coefficients cannot remember, and is used as it is.
VisitSource predicted_visits(const Cohort& cohort, const SavedModel& saved, double horizon, const Context& context);

}  // namespace prognosa
