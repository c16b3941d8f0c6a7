#pragma once

#include <span>

#include "prognosa/models/model.h"

namespace prognosa {

/// Makes the tables of `predict`. Each has a row for every point and value asked for, and a note where it has no
/// number.
class PredictionTables {
 public:
  /// Keeps references to all its arguments.
  PredictionTables(const Model& model, const Cohort& cohort, const Points& points, const Context& context,
                   double freshness = infinity);

  const Forecast& forecast() const { return *forecast_; }

  /// `predictions`: patient_id, at, horizon, risk, then score or lower and upper, and note.
  Table risks(std::span<const double> horizons, IntervalScale scale) const;

  /// `quantiles`: patient_id, at, quantile, time, note. `time` is when the risk reaches the quantile.
  Table quantiles(std::span<const double> risks) const;

  /// `restricted_means`: patient_id, at, horizon, days, note.
  Table restricted_means(std::span<const double> horizons) const;

 private:
  Table start_table(std::string name, std::string key, std::span<const double> values) const;

  void add_notes(Table& table, std::size_t per_point, std::string_view answer, std::string_view span,
                 const std::string& why_none) const;
  void require_curves(std::string_view option) const;

  const Cohort& cohort_;
  const Points& points_;
  const Context& context_;
  Output output_;
  std::unique_ptr<Forecast> forecast_;
};

}  // namespace prognosa
