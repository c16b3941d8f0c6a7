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

}  // namespace prognosa
