#pragma once

#include <span>
#include <string>
#include <tuple>

#include "prognosa/base/json.h"
#include "prognosa/cohort/cohort.h"

// A partition's side of `PartitionedCohort`.
namespace prognosa {

/// Snapshots that a likelihood tells apart only by their terms: the stratum, `at`, follow-up, and whether they died.
using SnapshotCell = std::tuple<std::int32_t, double, double, bool>;

/// Answers about the partition's `own` patients. `said` are the warnings of its reading.
std::string answer_survey(const Cohort& cohort, std::span<const Row> own, std::span<const std::string> said,
                          const Json& question);

}  // namespace prognosa
