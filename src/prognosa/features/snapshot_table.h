#pragma once

#include "prognosa/base/table.h"
#include "prognosa/features/terms.h"

namespace prognosa {

/// `patient_id` and `at` for each point.
Table point_columns(std::string table_name, const Cohort& cohort, const Points& points);

/// `snapshots`: patient_id, at, time, event, and a column a term. Splines and interactions are the columns that a model
/// would get.
Table snapshot_table(const Terms& terms, const Cohort& cohort, const Points& snapshots);

}  // namespace prognosa
