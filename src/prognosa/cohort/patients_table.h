#pragma once

#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {

/// Fitting and evaluating need `time` and `event`. Predicting does not.
/// A list of the `living` follows them for ever, since a record after their last contact shows that they were alive.
enum class Need : std::uint8_t { outcomes, covariates_only, living };

/// A cohort with no records yet. Without an id column, rows are numbered from 1, unless records need the ids.
Cohort read_patients(SourceTable source, const Settings& settings, Need need, bool has_records, Problems& problems);

/// Keeps just these patients of a cohort, with any records.
void keep_patients(Cohort& cohort, std::span<const Row> patients);

}  // namespace prognosa
