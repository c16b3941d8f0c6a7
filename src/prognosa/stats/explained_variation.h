#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// `qnorm((rank - 3/8) / (n + 1/4))` (Blom 1958), averaged over tied values.
std::vector<double> blom_scores(std::span<const double> values);

/// Royston and Sauerbrei's (2004) `b^2 / (pi^2 / 6 + b^2)`, where `b` is the effect of the Blom scores of the fitted
/// linear predictor. Missing if `b` has no finite estimate.
double cox_r2_d(const PartialLikelihood& fitted);

}  // namespace prognosa
