#pragma once

#include "prognosa/models/recalibrated/recalibrated_model.h"

namespace prognosa {

/// Sets the model's corrections from the cohort's snapshots at its times, and gives them as `corrections`.
Table recalibrate(RecalibratedModel& model, const Cohort& cohort, bool with_slope, const Context& context);

}  // namespace prognosa
