#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/chi_squared_test.h"
#include "prognosa/stats/kaplan_meier.h"

namespace prognosa {

/// Mantel's (1966) test that the groups have one curve, with the hypergeometric variance, as in `survdiff`.
/// Each group's rows are in time order, and `pooled` is the curve of them all.
ChiSquaredTest log_rank_test(const Outcomes& outcomes, std::span<const std::vector<Row>> groups,
                             const KaplanMeier& pooled);

}  // namespace prognosa
