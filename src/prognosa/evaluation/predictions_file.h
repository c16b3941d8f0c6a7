#pragma once

#include <optional>
#include <vector>

#include "prognosa/cohort/source.h"
#include "prognosa/evaluation/predictions.h"

namespace prognosa {

/// Anybody's `predictions` table: patient_id, at, horizon, and risk or score. With no `at`, every row is at time 0.
/// A score with no `horizon` serves for all.
class PredictionsFile {
 public:
  static ReadHints hints(const Settings& settings);

  /// Refuses a risk outside 0 to 1.
  PredictionsFile(SourceTable source, const std::string& id_column, const Context& context);

  /// The times that the table is for: its distinct `at`, or visits if there are too many for a grid.
  Times times() const;

  /// Refuses two different risks for one snapshot, and a table that has none for the test set.
  Predictions match(std::string name, const TestSet& test) const;

 private:
  SourceTable source_;
  Column ids_;
  std::vector<double> at_;
  std::optional<std::vector<double>> horizon_;
  std::vector<double> value_;
  bool is_score_;
};

}  // namespace prognosa
