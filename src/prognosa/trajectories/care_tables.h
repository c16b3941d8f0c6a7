#pragma once

#include "prognosa/trajectories/care_outcomes.h"
#include "prognosa/trajectories/placement.h"

namespace prognosa {

/// `rates` and `outcomes` for the outcomes, and with `--adjust`, `characteristics` and `membership`. Each odds ratio
/// sets a cluster against the one of least risk.
void add_care_tables(const Placement& placed, std::span<const CareOutcome> outcomes, Results& results,
                     const Context& context);

}  // namespace prognosa
