#pragma once

#include <optional>
#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"
#include "prognosa/stats/cumulative_hazard.h"
#include "prognosa/stats/horizon_sample.h"

namespace prognosa {

/// The chance of staying uncensored, from a Cox model of censoring: `survfit(coxph(Surv(time, 1 - event) ~ x))`.
class CensoringModel {
 public:
  /// Fits to the sample that holds row `i` of `sorted` and of `x` `counts[i]` times. The columns are centred.
  /// Nothing if the fit fails.
  static std::optional<CensoringModel> fit(const Outcomes& sorted, const Matrix& x, std::span<const double> counts,
                                           std::vector<double> start = {});

  const std::vector<double>& coefficients() const { return coefficients_; }

  /// `1 / G(T-)` for a death, `1 / G(h)` for the living, and 0 for the censored.
  std::vector<double> weights(const HorizonSample& sample) const;

 private:
  std::vector<double> coefficients_;
  std::vector<double> relative_risks_;
  CumulativeHazard baseline_;
};

}  // namespace prognosa
