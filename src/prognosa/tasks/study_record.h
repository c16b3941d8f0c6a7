#pragma once

#include "prognosa/tasks/study_fits.h"

// What a study from a file leaves beside its report and tables.
namespace prognosa {

/// `record`: the versions, the seed, every option, and the SHA-256 of each input.
Table study_record(const Study& study, std::span<const Cohort* const> cohorts, std::uint64_t seed);

/// Adds a file in `--out` for each model, fitted to all of the cohort, and its checksum to the `record`. Where that is
/// another fit than the reported one, its coefficients are `final_coefficients`.
void add_final_models(const Study& study, const StudyFits& fits, const Cohort& cohort, bool is_reported,
                      Results& results, const Context& context);

/// The models and tables in `folder` that an earlier run's record lists. A model that has changed since is the user's.
std::vector<std::filesystem::path> files_of_earlier_run(const std::filesystem::path& folder);

}  // namespace prognosa
