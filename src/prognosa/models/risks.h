#pragma once

#include <span>
#include <vector>

#include "prognosa/models/model.h"

namespace prognosa {

/// Each row's hazard within each rising horizon, at `row * horizons.size() + horizon`. Missing where there is no risk.
std::vector<double> cumulative_hazards_of(const Forecast& forecast, std::span<const double> horizons);

/// `1 - exp(-hazard)`.
std::vector<double> to_risks(std::span<const double> hazards);

/// `predictions`: patient_id, at, horizon, risk, note. It has a row for every point and horizon.
Table predictions_table(const Model& model, const Cohort& cohort, const Points& points,
                        std::span<const double> horizons, const Context& context);

}  // namespace prognosa
