#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/chi_squared_test.h"
#include "prognosa/stats/kaplan_meier.h"
#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// The score test that each coefficient is constant over follow-up (Grambsch and Therneau 1994), as in `cox.zph`: the
/// alternative adds `x g(t)`, where `g` is one minus the pooled Kaplan-Meier curve just before `t`.
class ProportionalHazardsTest {
 public:
  ProportionalHazardsTest(const PartialLikelihood& fitted, const Maximum& maximum, const KaplanMeier& pooled);

  /// The joint test of these coefficients.
  ChiSquaredTest of(std::span<const std::size_t> coefficients) const;

 private:
  std::vector<double> score_;
  Matrix variance_;
};

/// The effect of each column over a span of follow-up: its coefficient plus the mean of its scaled Schoenfeld
/// residuals.
struct LocalEffects {
  double time;  ///< The median time of the span's deaths.
  std::vector<double> estimate;
  std::vector<double> variance;
};

/// In up to 12 spans of at least 10 deaths, since a single residual would give a patient's values away.
std::vector<LocalEffects> schoenfeld_means(const PartialLikelihood& fitted, const Maximum& maximum,
                                           const KaplanMeier& pooled);

}  // namespace prognosa
