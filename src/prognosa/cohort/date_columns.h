#pragma once

#include <span>
#include <vector>

#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {

/// The days of some columns of one table, which share an order of day and month. A null column has none.
std::vector<std::vector<double>> read_dates(const SourceTable& source, std::span<const Column* const> columns,
                                            const Settings& settings, Problems& problems);

/// Takes `index_date`, `death_date` and `last_date` out of a patients table, and adds the columns of time and event
/// that it lacks. Gives the index dates, if it has them.
std::vector<double> convert_patient_dates(SourceTable& source, const Column& ids, const Settings& settings,
                                          Problems& problems);

/// `--deaths-complete-to`: censors at that date everybody who had not died by it.
void follow_to_date(Cohort& cohort, const SourceTable& source, double date, Problems& problems);

}  // namespace prognosa
