#pragma once

#include "prognosa/cohort/cohort.h"
#include "prognosa/stats/kaplan_meier.h"

// What a cohort holds.
namespace prognosa {

/// `summary`: patients, deaths, measurements, events, and the median follow-up and survival in days.
Table cohort_summary(const Cohort& cohort);

/// Of those of the `patients` who have an outcome: the time to death if `event` is 1, and else to last contact.
KaplanMeier curve_of(double event, const Cohort& cohort, std::span<const Row> patients);

/// `flow`, down to the patients who have an outcome.
Table flow_table(const Cohort& cohort);

/// `covariates`: name, known, and either the range and median or the levels.
Table covariate_table(const Cohort& cohort);

/// For measurements or events: name, records, patients, their share and the share with a record by time 0, and of
/// measurements the unit, range and median.
Table record_table(std::string name, const Records& records, std::size_t patients);

}  // namespace prognosa
