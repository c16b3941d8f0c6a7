#pragma once

#include "prognosa/models/royston_parmar/candidates.h"
#include "prognosa/stats/cumulative_hazard.h"

namespace prognosa {

/// A Cox model's hazard at the mean of the same columns, or nothing if it has no finite fit.
CumulativeHazard cox_baseline(const TrainingSet& set);

/// `summary`, `coefficients`, `spline`, `candidates`, and `baseline`, which sets the curve beside `cox`.
Results royston_parmar_tables(const TrainingSet& set, std::span<const Candidate> candidates, const Candidate& chosen,
                              bool robust, const CumulativeHazard& cox);

}  // namespace prognosa
