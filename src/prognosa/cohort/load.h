#pragma once

#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/patients_table.h"
#include "prognosa/cohort/query.h"

namespace prognosa {

/// Builds as much of a cohort as the tables allow, and gathers what is wrong with them.
Cohort build_cohort(CohortTables tables, const CohortQuery& query, Need need, Problems& problems);

}  // namespace prognosa
