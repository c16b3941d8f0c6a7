#pragma once

#include <string_view>
#include <vector>

#include "prognosa/features/expression.h"
#include "prognosa/features/points.h"

namespace prognosa {

/// 1, 0 or missing at each point: a yes-or-no patients column, or a comparison in the grammar of terms.
std::vector<double> truth_at(const Expression& condition, const Cohort& cohort, const Points& points,
                             std::string_view option);

}  // namespace prognosa
