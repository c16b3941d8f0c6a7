#pragma once

#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {

/// Warns of what reads well but would stop a model, or quietly ruin one.
void add_latent_problems(const Cohort& cohort, Problems& problems);

}  // namespace prognosa
