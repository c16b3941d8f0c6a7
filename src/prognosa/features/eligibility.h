#pragma once

#include "prognosa/base/context.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/mapping.h"

namespace prognosa {

/// Keeps the patients known to meet each rule in turn, and adds a step to the cohort's flow for each. A rule sees only
/// what a snapshot at time 0 does, so it cannot pick patients by their future.
void apply_eligibility(Cohort& cohort, const Mapping& mapping, const Context& context);

}  // namespace prognosa
