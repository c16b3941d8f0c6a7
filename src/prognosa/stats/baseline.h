#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/stats/cumulative_hazard.h"
#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// One stratum's baseline hazard, with what the standard error of a risk needs (Tsiatis 1981).
///
/// That error needs the risk sets' mean covariates. Kept at every death, they would give each patient's values away, so
/// they are kept as means over spans of at least 10 deaths, or of all that there are. With under 10 patients they are
/// missing, and so is the error.
struct Baseline {
  CumulativeHazard hazard;
  std::vector<double> variance;  ///< Of each of the hazard's values, if the coefficients were known. May be empty.
  std::vector<std::size_t> span_ends;  ///< How many steps there are up to the end of each span.
  Matrix span_means;                   ///< One row a span, and one column a coefficient.

  /// How `hazard(to) - hazard(from)` moves with each coefficient: the sum over steps of the step times `x` less the
  /// risk set's mean. It is added to `gradient`.
  void add_gradient(double from, double to, std::span<const double> x, std::span<double> gradient) const;

  /// Its variance if the coefficients were known.
  double own_variance(double from, double to) const;

  /// The variance of `hazard(to) - hazard(from)` for a row whose columns are `x`, before its relative risk.
  double variance_between(double from, double to, std::span<const double> x, const Matrix& coefficient_variance) const;
};

enum class BaselineKind : std::uint8_t { hazard, kalbfleisch_prentice };

/// Each stratum's hazard alone, where the columns are 0, under the model's own rule for ties, as in `survfit(coxph)`.
/// Kalbfleisch and Prentice's (1973) is the product-limit form, `survfit`'s `stype = 1`.
std::vector<Baseline> fit_baselines(const PartialLikelihood& fitted, BaselineKind kind);

/// Follows each cluster's sum of the steps of a baseline hazard, whose squares add up to its robust variance.
class ClusterSteps {
 public:
  explicit ClusterSteps(std::size_t clusters) : sums_(clusters) {}

  /// Takes a death's share of its step, in order of stratum and time, and gives what the variance gains.
  double add(Row cluster, std::size_t stratum, double share) {
    Sum& sum = sums_[cluster];
    if (sum.stratum != stratum) sum = {stratum};
    return share * (share + 2 * std::exchange(sum.steps, sum.steps + share));
  }

 private:
  struct Sum {
    std::size_t stratum = 0;
    double steps = 0;
  };
  std::vector<Sum> sums_;
};

/// Makes each baseline's variance the running sum of `gain(stratum, step)` over its death times.
void set_variances(const RiskSets& sets, const std::function<double(std::size_t, std::size_t)>& gain,
                   std::vector<Baseline>& baselines);

/// Adds the variances and spans. With `cluster`, the variance is robust: that of each cluster's sum of steps.
void add_uncertainty(const PartialLikelihood& fitted, std::span<const Row> cluster, std::vector<Baseline>& baselines);

/// The mean of baselines that have the same death times. The variances gain the spread between them, by Rubin's rule.
Baseline pool_baselines(std::span<const Baseline* const> imputations);

}  // namespace prognosa
