#pragma once

#include <span>
#include <vector>

#include "prognosa/models/model.h"

// What follows from a forecast's hazards, in the same way for every family.
namespace prognosa {

/// Each row's hazard within each rising horizon, at `row * horizons.size() + horizon`. Missing where there is no risk.
std::vector<double> cumulative_hazards_of(const Forecast& forecast, std::span<const double> horizons);

/// `1 - exp(-hazard)`.
std::vector<double> to_risks(std::vector<double> hazards);

/// The first horizon at which the risk reaches `risk`. Missing if it does not within the forecast's reach.
double time_to_risk(const Forecast& forecast, std::size_t row, double risk);

/// The area under each row's survival curve up to `horizon`: the expected days alive. Missing past its reach.
std::vector<double> restricted_means_of(const Forecast& forecast, double horizon);

}  // namespace prognosa
