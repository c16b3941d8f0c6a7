#pragma once

#include "prognosa/evaluation/samples.h"
#include "prognosa/evaluation/scoring.h"
#include "prognosa/stats/bootstrap.h"

namespace prognosa {

/// Where a model's curves end long before the sample's follow-up does, the first such end. Otherwise infinite.
double end_of_ibs(const TestSet& test, const Sample& sample, std::span<const Predictions> models);

/// The whole-curve metrics of a sample. Where the curves come from several folds, each is the mean over the folds.
/// A resample's value is the estimate plus its patients' influence, since recounting the pairs would take too long.
/// `patient_of` gives each point's number among the resampled.
Scores score_curves(const TestSet& test, const Sample& sample, std::span<const Predictions> models,
                    const ScoringPlan& plan, const Resamples& resamples, const std::vector<Row>& patient_of);

}  // namespace prognosa
