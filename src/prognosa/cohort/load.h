#pragma once

#include <string>

#include "prognosa/base/context.h"
#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/patients_table.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// What a reader needs to know of the cohort's tables under these settings.
CohortHints cohort_hints(const Settings& settings);

/// Builds as much of a cohort as the tables allow, and gathers what is wrong with them.
Cohort build_cohort(CohortTables tables, const Settings& settings, Need need, Problems& problems);

/// Reads and builds a cohort. Refuses at its first error, and warns of what is left out.
Cohort load_cohort(const Reader& reader, const std::string& place, const Settings& settings, Need need,
                   const Context& context);

}  // namespace prognosa
