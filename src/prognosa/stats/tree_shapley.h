#pragma once

#include "prognosa/numeric/matrix.h"
#include "prognosa/stats/trees.h"

namespace prognosa {

/// The exact Shapley value of each feature in each row's sum of the trees, where an absent feature takes its value from
/// each row of `x` in turn: the interventional values of Lundberg et al. (2020). They add up to the row's sum less the
/// mean sum.
Matrix tree_shapley_values(std::span<const Tree> trees, const FeatureRows& x);

}  // namespace prognosa
