#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/results.h"
#include "prognosa/cohort/cohort.h"

namespace prognosa {

struct SurvivalPlan {
  std::optional<std::string> by;
  std::optional<std::vector<double>> times;  ///< By default, each death time.

  /// Of the restricted means. By default, the longest that every group's curve reaches.
  std::optional<std::vector<double>> horizons;
};

/// `survival`, `medians`, `restricted_means` and `tests`, with `curves` and `at_risk` for charts.
/// Times are used as given, so a death on day 0 counts there.
Results survival_tables(const Cohort& cohort, const SurvivalPlan& plan, const Context& context);

}  // namespace prognosa
