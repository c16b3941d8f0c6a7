#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/logistic_likelihood.h"

namespace prognosa {

/// New log odds are `intercept + slope * old`.
struct Correction {
  double intercept = 0;
  double slope = 1;
  bool converged = true;
};

Correction fit_correction(std::span<const double> log_odds, const BinaryOutcomes& outcomes, bool with_slope);

/// With a slope only if it is positive: where a model found nothing, one would turn its noise round. Without both
/// classes it corrects nothing.
Correction fit_cautious_correction(std::span<const double> log_odds, const BinaryOutcomes& outcomes);

/// What a model of whole curves expected of some rows, over periods of follow-up.
struct Expectations {
  Matrix hazard;                  ///< The cumulative hazard over each row's own follow-up in each period.
  std::vector<double> log_total;  ///< Each row's log cumulative hazard to the end of the last period.
  std::vector<double> deaths;     ///< By period. Each is above 0.
  double log_total_of_deaths = 0;
};

/// By period, the correction that multiplies a row's hazard by `exp(intercept + (slope - 1) * log_total)`, from a
/// Poisson model of the deaths. The slope is shared. For a Cox model this is a new baseline, and a slope on its
/// linear predictor.
std::vector<Correction> fit_hazard_corrections(const Expectations& expected, bool with_slope);

}  // namespace prognosa
