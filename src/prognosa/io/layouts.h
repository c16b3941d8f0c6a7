#pragma once

#include "prognosa/cohort/problems.h"
#include "prognosa/cohort/query.h"

// The ways in which a cohort may be laid out in files.
namespace prognosa {

/// The table of a kind, such as `events`, from elsewhere than files. Nothing if the cohort has none.
using HeldTables = std::function<std::optional<SourceTable>(const std::string& kind, const ReadHints& hints)>;

/// Patients, measurements and events, under their own names or the mapping's.
CohortTables read_plain_cohort(const CohortQuery& query, Problems& problems, const HeldTables& held = {});

/// The OMOP Common Data Model, 5.3 or 5.4.
CohortTables read_omop(const CohortQuery& query, Problems& problems);

/// The Medical Event Data Standard.
CohortTables read_meds(const CohortQuery& query, Problems& problems);

}  // namespace prognosa
