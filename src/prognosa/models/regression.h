#pragma once

#include <span>
#include <string>

#include "prognosa/models/training_set.h"
#include "prognosa/stats/estimates.h"
#include "prognosa/stats/logistic_likelihood.h"

// The guards and tables that the regression families share.
namespace prognosa {

/// Refuses more coefficients than patients who died, by any `horizon`, and warns of fewer than 5 such patients for
/// each.
void require_enough_deaths(std::size_t coefficients, const TrainingSet& set, const Context& context,
                           double horizon = missing);

/// Refuses a fit that did not reach a finite maximum. `names` are the coefficients', and `remedy` closes the message.
void require_maximum(const Maximum& maximum, std::span<const std::string> names, std::string_view remedy = "");

/// Warns of the coefficients that are constant or collinear.
void warn_of_aliased(const std::vector<bool>& aliased, std::span<const std::string> names, const Context& context);

/// estimate, se, lower, upper and p.
Cells wald_cells(const Contrast& contrast);

/// The same on the log scale, then hazard_ratio, hr_lower and hr_upper.
Cells hazard_ratio_cells(const Contrast& contrast);

/// The same with odds_ratio, or_lower and or_upper.
Cells odds_ratio_cells(const Contrast& contrast);

/// aic and bic, which counts deaths.
Cells information_criteria(double loglik, std::size_t parameters, std::size_t deaths);

}  // namespace prognosa
