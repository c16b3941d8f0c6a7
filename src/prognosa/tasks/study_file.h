#pragma once

#include <string>

#include "prognosa/tasks/study.h"

namespace prognosa {

bool is_study_file(const std::string& path);

/// For a request whose last argument, its cohort, is a study file: the same with the study's data, and under the
/// study's options for reading it.
Request with_study_cohort(const Request& request);

/// Runs a TOML study, with the request's options over the file's. Its keys are the options of `compare`, with `title`,
/// `data`, `seed`, and a `[[model]]` for each model. Paths in it are taken from the file's folder.
Results run_study_file(const std::string& path, const Request& request, Context context);

}  // namespace prognosa
