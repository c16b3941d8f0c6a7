#pragma once

#include <cstdint>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/features/encoding.h"

namespace prognosa {

struct ImputationPlan {
  std::vector<std::size_t> variables;  ///< Those to impute. Any other keeps its gaps.
  Matrix further;                      ///< Complete columns that also predict them, such as the outcome.
  std::size_t count = 0;
};

/// Completed copies of a training design, by chained equations with predictive mean matching (van Buuren 2018, sections
/// 3.4 and 4.5).
///
/// Each variable is predicted from the others and the further columns. It takes the value of one of the 5 nearest
/// snapshots that have one, so splines and interactions follow. A variable that cannot change over time is imputed once
/// for each patient.
std::vector<Design> impute(const Design& incomplete, const Encoding& encoding, const Points& points,
                           const ImputationPlan& plan, const Context& context);

}  // namespace prognosa
