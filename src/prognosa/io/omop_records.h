#pragma once

#include "prognosa/io/omop_concepts.h"
#include "prognosa/io/standard_cohort.h"

namespace prognosa {

/// Gives each person the date of their first record of any of `names` as the index date.
void index_at_first_record(People& people, std::span<const std::string> names, const Concepts& concepts,
                           const CohortQuery& query, Problems& problems);

/// Adds the measurements and events that the query needs, of the people who are kept.
void add_omop_records(CohortTables& tables, const People& people, Concepts& concepts, const CohortQuery& query,
                      Problems& problems);

}  // namespace prognosa
