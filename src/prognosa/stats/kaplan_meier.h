#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/outcomes.h"

namespace prognosa {

struct SurvivalEstimate {
  double survival = missing;
  double log_se = missing;  ///< The standard error of its log. A survival of 0 has none.

  /// The 95% interval on the log scale, which is `survfit`'s default.
  double lower() const;
  double upper() const;
};

struct MedianEstimate {
  double median = missing;
  double lower = missing;
  double upper = missing;
};

struct MeanEstimate {
  double mean = missing;
  double se = missing;
};

/// The product-limit curve (Kaplan and Meier 1958), with a step at each death time. It takes no weights.
struct KaplanMeier {
  struct Step {
    double time;
    double at_risk;
    double deaths;
    double survival;
    double greenwood;  ///< The variance of log survival.
  };

  /// Of the `rows` of `outcomes`, which are in time order.
  KaplanMeier(const Outcomes& outcomes, std::span<const Row> rows);

  /// How many steps are at or before `time`.
  std::size_t steps_by(double time) const;
  double survival_after(std::size_t steps_taken) const {
    return steps_taken == 0 ? 1 : steps[steps_taken - 1].survival;
  }

  /// Missing past the last follow-up, unless the curve has reached 0.
  SurvivalEstimate at(double time) const;

  /// Where the curve and its limits first reach a half. Where one rests at exactly a half, the middle of the rest.
  MedianEstimate median() const;

  /// The area under the curve up to `horizon`: the expected days alive. Missing where the curve is.
  MeanEstimate restricted_mean(double horizon) const;

  /// The infinitesimal jackknife's standard error of log survival, summed within each `cluster[row]`. With one row a
  /// cluster it is Greenwood's. The arguments are those of the constructor, with no late entry.
  double clustered_log_se(const Outcomes& outcomes, std::span<const Row> rows, double time,
                          std::span<const Row> cluster) const;

  std::vector<Step> steps;
  double last_time = 0;
};

/// Counts the rows at risk at rising times.
class RiskCounter {
 public:
  /// `rows` are in time order. Keeps a reference to both arguments.
  RiskCounter(const Outcomes& outcomes, std::span<const Row> rows);

  /// Those who entered before `time` and are followed to it.
  double at(double time);

 private:
  const Outcomes& outcomes_;
  std::span<const Row> remaining_;
  std::vector<double> waiting_;  ///< The entries still to come, latest first.
};

}  // namespace prognosa
