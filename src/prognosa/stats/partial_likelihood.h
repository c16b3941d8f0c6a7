#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/newton.h"
#include "prognosa/stats/cox_design.h"
#include "prognosa/stats/risk_sets.h"

namespace prognosa {

/// Linear predictors stop here, so that a sum of millions of their exponentials is finite.
inline constexpr double largest_predictor = largest_exponent - 20;

enum class Ties : std::uint8_t { efron, breslow };

/// Cox's log partial likelihood (Therneau and Grambsch 2000, chapter 3), in passes over blocks of sorted rows.
///
/// With `r = weight exp(x b)`, death `j` of `d` at one time has the denominator `(1 - f) U0 + f V0`. `U0` is the sum of
/// `r` over the risk set and `V0` the same without the `d` deaths; `f` is `j / d` for Efron and 0 for Breslow. `U` and
/// `V` are the matching sums of `r x`.
class PartialLikelihood {
 public:
  /// Sums over the deaths of a step, each times their mean weight, with `D` the denominator over `U0`.
  struct StepSums {
    double inverse_total = 0;  ///< `1 / U0`.
    double hazard = 0;         ///< Of `1 / (U0 D)`: the step of the baseline hazard.
    double spared = 0;         ///< Of `f / (U0 D)`: the part of it that the step's own deaths are not exposed to.
    double uu = 0;             ///< Of `(1 - f)^2 / D^2`.
    double uv = 0;             ///< Of `f (1 - f) / D^2`.
    double vv = 0;             ///< Of `f^2 / D^2`.
  };

  /// Keeps references to both arguments.
  PartialLikelihood(const RiskSets& sets, const CoxDesign& design, Ties ties);

  /// The log-likelihood. Every member below describes the coefficients last given here.
  double evaluate(std::span<const double> coefficients) { return evaluate(coefficients, true); }

  /// The same, but faster, since it leaves out `U` and `V`. Only `score`, `step_sums` and `relative_risks` may follow.
  double evaluate_for_score(std::span<const double> coefficients) { return evaluate(coefficients, false); }

  /// With `step_weights`, the terms of each death time are multiplied by its weight.
  Derivatives derivatives(std::span<const double> step_weights = {}) const { return accumulate(step_weights, true); }
  std::vector<double> score() const { return accumulate({}, false).score; }

  Maximum maximise(std::vector<double> start = {});

  /// The same for a value and derivatives that come from elsewhere, on this design's scale.
  Maximum maximise(Objective objective, std::vector<double> start) const;

  const RiskSets& sets() const { return sets_; }
  const CoxDesign& design() const { return design_; }
  Ties ties() const { return ties_; }
  std::span<const StepSums> step_sums() const { return sums_; }

  /// `r` at each position.
  std::span<const double> relative_risks() const { return risks_; }

  /// Row `i` becomes the sum of `r x` from position `i` of block `b` to the end of its stratum.
  void risk_set_sums(std::size_t b, Matrix& sums) const;

  /// Calls `add(step, U, V, sums)` for each death time, in parallel, and gives the total of the `sums`.
  using AddStep = std::function<void(std::size_t, std::span<const double>, std::span<const double>, Matrix&)>;
  Matrix sum_over_steps(std::size_t rows, const AddStep& add) const;

 private:
  class Accumulator;

  double evaluate(std::span<const double> coefficients, bool with_sums);
  double weigh_rows(std::size_t b, std::span<const double> effects, bool with_sums);
  double sum_steps(std::size_t b, std::vector<double>& denominators, std::vector<double>& weights);
  Derivatives accumulate(std::span<const double> step_weights, bool with_information) const;
  void carry_totals_back();

  const RiskSets& sets_;
  const CoxDesign& design_;
  Ties ties_;
  Shards shards_;
  std::vector<double> risks_;
  std::vector<StepSums> sums_;
  std::vector<double> later_total_;  ///< Per block, the sum of `r` over the later blocks of its stratum.
  Matrix later_sum_;                 ///< The same for `r x`.
};

}  // namespace prognosa
