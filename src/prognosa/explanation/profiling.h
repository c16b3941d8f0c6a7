#pragma once

#include "prognosa/models/model.h"
#include "prognosa/models/profile.h"

namespace prognosa {

class SwappedInputs;

/// The age in days past which a measurement is out of date, unless another is given.
inline constexpr double usual_freshness = 90;

/// The inputs, and then `recent NAME` for each measurement that is carried forward: 1, or missing if it is out of date.
std::vector<Column> columns_to_profile(const SwappedInputs& snapshots);

/// 180 days, or the nearest of the model's own horizons if it has only those.
double usual_horizon(const ModelTraits& traits);

/// The points that a profile of the time `at` describes: the snapshots, or everybody if the cohort has no outcomes.
Points points_to_profile(const Cohort& cohort, std::span<const Row> patients, double at);

/// From up to 5,000 of the patients, at the model's first time and, if it updates, at a later one.
Profile profile_of(const std::shared_ptr<const Model>& model, const Cohort& cohort, std::span<const Row> patients);

}  // namespace prognosa
