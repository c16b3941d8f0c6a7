#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/models/model.h"

namespace prognosa {

/// The snapshots that models are judged on.
struct TestSet {
  /// A patient who enters late is judged only from then on. Every patient weighs the same.
  TestSet(const Cohort& judged, std::span<const Row> patients, const Times& at, std::vector<double> at_horizons);
  TestSet(const Cohort& judged, Points snapshots, Times at, std::vector<double> at_horizons);

  /// Some of the points of another.
  TestSet(const TestSet& whole, std::span<const Row> rows);

  const Cohort& cohort;
  Times times;
  std::vector<double> horizons;
  Points points;
  Outcomes outcomes;

  /// The place of a point's value in the vectors of `Predictions`.
  std::size_t place(std::size_t point, std::size_t horizon) const { return point * horizons.size() + horizon; }
};

/// Whole curves, worked out when they are asked for.
struct Curves {
  std::vector<std::shared_ptr<const Forecast>> forecasts;  ///< One, or one for each fold. Each keeps its model alive.
  std::vector<Row> part;                                   ///< By point, its forecast, and below its row there.
  std::vector<Row> row;

  bool exists_at(std::size_t point) const { return !forecasts[part[point]]->notes.refused(row[point]); }
};

/// One model's answers for a test set.
struct Predictions {
  std::string model;
  std::string validation;  ///< How the test patients stand to its training patients, such as `apparent`.
  bool is_score = false;
  std::vector<double> risk;  ///< Missing where it has none.

  /// The cumulative hazard over each snapshot's own follow-up, up to the horizon. Empty if it gives no curves.
  std::vector<double> expected;
  Curves curves;

  bool has_curves() const { return !curves.forecasts.empty(); }
};

struct PredictionUse {
  Purpose purpose = Purpose::evaluating;
  bool calibration = true;  ///< Whether `expected` is wanted.
};

Predictions predictions_of(const std::shared_ptr<const Model>& model, std::string name, const TestSet& test,
                           PredictionUse use, const Context& context);

}  // namespace prognosa
