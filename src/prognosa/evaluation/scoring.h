#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prognosa/evaluation/predictions.h"
#include "prognosa/stats/calibration.h"
#include "prognosa/stats/metric.h"
#include "prognosa/stats/roc.h"

namespace prognosa {

struct ScoringPlan {
  static ScoringPlan from(const Settings& settings, const Context& context);

  std::vector<Metric> metrics;
  std::size_t resamples = 0;
  std::vector<double> thresholds;
  std::optional<std::string> censoring;
  std::optional<std::string> by;
  bool roc = false;
  bool for_report = false;  ///< Whether to make the smooth calibration curves and the decision curves.
  bool calibrate = true;    ///< Whether to make the tenths, the mean risks and any ROC curves.
};

/// A metric in the sample, and in each resample. Resample `b` is the same patients everywhere, so differences pair.
struct Estimate {
  double value = missing;
  std::vector<double> replicates;
  std::size_t times = 1;      ///< How many times of prediction it is the mean of.
  double apparent = missing;  ///< On the training patients, where `value` corrects for that.

  void shift_replicates(double by) {
    for (double& replicate : replicates) replicate += by;
  }
};

struct ModelScores {
  std::vector<Estimate> metrics;                ///< As in the plan.
  std::vector<Classification> classifications;  ///< By threshold.
  Roc roc;
  Calibration calibration;
  double mean_risk = missing;
  std::vector<CurvePoint> calibration_curve;
  std::vector<std::pair<double, Classification>> decisions;  ///< By threshold.
};

/// Every model's scores in one subgroup, at one time and horizon.
struct Scores {
  std::optional<std::string> group;
  double at = missing;
  double horizon = missing;
  std::size_t snapshots = 0;
  std::size_t deaths = 0;
  std::vector<ModelScores> models;
  RiskEstimate observed;

  /// Then it has only the whole-curve metrics, and otherwise all but those.
  bool is_of_curves() const { return is_missing(horizon); }
};

/// By subgroup, time and horizon.
std::vector<Scores> score(const TestSet& test, std::span<const Predictions> models, const ScoringPlan& plan,
                          const Context& context);

}  // namespace prognosa
