#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// The product-limit curve (Kaplan and Meier 1958), with a step at each death time.
struct KaplanMeier {
  struct Step {
    double time;
    double at_risk;
    double deaths;
    double survival;
  };

  /// Of the `rows` of `outcomes`, which are in time order.
  KaplanMeier(const Outcomes& outcomes, std::span<const Row> rows);

  /// How many steps are at or before `time`.
  std::size_t steps_by(double time) const;
  double survival_after(std::size_t steps_taken) const {
    return steps_taken == 0 ? 1 : steps[steps_taken - 1].survival;
  }

  std::vector<Step> steps;
};

struct SurvivalEstimate {
  double survival;
  double log_se;  ///< The standard error of its log.
};

/// Survival at `time`, of `rows` in time order. The error is the infinitesimal jackknife's, summed within each
/// `cluster[row]`. With one row a cluster it is Greenwood's.
SurvivalEstimate clustered_survival(const Outcomes& outcomes, std::span<const Row> rows, double time,
                                    std::span<const Row> cluster);

}  // namespace prognosa
