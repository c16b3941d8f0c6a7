#pragma once

#include "prognosa/cohort/cohort.h"

// What a cohort holds.
namespace prognosa {

/// `summary`: patients, deaths, measurements, events, and the median follow-up and survival in days.
Table cohort_summary(const Cohort& cohort);

/// `flow`, down to the patients who have an outcome.
Table flow_table(const Cohort& cohort);

/// `covariates`: name, known, and either the range and median or the levels.
Table covariate_table(const Cohort& cohort);

/// `measurements` or `events`: name, records, patients, their share and the share with a record by time 0, and of
/// measurements the unit, range and median.
Table record_table(std::string name, const Records& records, std::size_t patients);

}  // namespace prognosa
