#pragma once

#include "prognosa/report/html_report.h"
#include "prognosa/tasks/study_fits.h"
#include "prognosa/tasks/validation.h"

namespace prognosa {

/// What a study's report says in words: each model, a paragraph of methods, and the TRIPOD+AI checklist. `unscored` is
/// the share of the test snapshots that some model has no risk for.
ReportHeading describe_study(const Study& study, const StudyFits& fits, const Validation& validation,
                             const Procedure& procedure, const Results& results, double unscored, std::uint64_t seed);

}  // namespace prognosa
