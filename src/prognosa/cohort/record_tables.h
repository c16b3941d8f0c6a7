#pragma once

#include "prognosa/cohort/query.h"
#include "prognosa/cohort/timeline.h"

namespace prognosa {

/// From the long form (`name`, `value`) or the wide (one column a name).
Records read_measurements(SourceTable source, const Cohort& cohort, const PatientIndex& index, const CohortQuery& query,
                          Problems& problems);
Records read_events(SourceTable source, const Cohort& cohort, const PatientIndex& index, const CohortQuery& query,
                    Problems& problems);

}  // namespace prognosa
