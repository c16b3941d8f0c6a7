#pragma once

#include <functional>

#include "prognosa/stats/logistic_likelihood.h"
#include "prognosa/stats/partial_likelihood.h"
#include "prognosa/stats/penalty_path.h"

// The likelihoods that can take a penalty. Each problem keeps references to its arguments.
namespace prognosa {

PenalisedData cox_problem(const RiskSets& sets, const CoxDesign& design, Ties ties);
PenalisedData logistic_problem(const Matrix& x, const BinaryOutcomes& outcomes);

}  // namespace prognosa
