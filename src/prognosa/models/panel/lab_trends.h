#pragma once

#include "prognosa/base/results.h"
#include "prognosa/features/points.h"

namespace prognosa {

/// How a lab moves in the decedents' last `span` days. `lab_means` gets its mean in each stretch of time, with errors
/// clustered by patient, and `lab_shares` the share of visits in each band of values. A stretch with under 10 patients
/// is left out.
void add_lab_trend(const std::string& label, const std::vector<double>& values, const Points& points,
                   const Outcomes& outcomes, double span, Results& results);

}  // namespace prognosa
