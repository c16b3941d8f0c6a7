#pragma once

#include <span>

#include "prognosa/models/landmark/period_fitter.h"

namespace prognosa {

/// `summary`, `periods`, `coefficients` for the constant effects, and `effects` and `tests` for those that vary.
Results landmark_tables(const TrainingSet& set, const LandmarkModel& model, std::span<const PeriodFit> fits);

/// Of the constant effects, by period.
std::vector<Covariance> landmark_covariances(const TrainingSet& set, const LandmarkModel& model,
                                             std::span<const PeriodFit> fits);

}  // namespace prognosa
