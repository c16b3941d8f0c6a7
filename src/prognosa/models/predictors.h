#pragma once

#include "prognosa/features/encoding.h"
#include "prognosa/features/training_ranges.h"
#include "prognosa/models/model.h"

namespace prognosa {

/// The part of a model that turns any cohort's records into its columns.
struct Predictors {
  Encoding encoding;
  TrainingRanges ranges;
  double first_entry = 0;  ///< The day on which the first training patient came under observation.

  double last_snapshot = infinity;  ///< The time of the latest in training.

  static Predictors from_json(const Json& json);
  Json to_json() const;

  /// The columns of `snapshots`, which has a row for each of the request's points. Notes the rows that cannot be used.
  Design design(const ForecastRequest& request, const Points& snapshots, Notes& notes) const;

  /// The same at the snapshots that a model of these traits looks at, with no notes.
  Design design(const ForecastRequest& request, const ModelTraits& traits) const;

  /// Each term's sum of its centred columns times `effect(row, column)`, as in R's `predict(type = "terms")`.
  Breakdown linear_breakdown(std::string_view scale, const Matrix& columns,
                             const std::function<double(Row, std::size_t)>& effect) const;

  /// For a model that takes the snapshot's time as an input, which then has a range like any other.
  void note_unseen_times(const ForecastRequest& request, Notes& notes) const;
};

/// A model that reads its predictors from snapshots of the times that it was fitted at.
struct TermsModel : Model {
  TermsModel(Predictors learned, Times times) : predictors(std::move(learned)), fitted_at(std::move(times)) {}

  std::string terms() const override { return predictors.encoding.terms().formula().text(); }
  std::vector<const Predictors*> all_predictors() const override { return {&predictors}; }

  std::size_t parameter_count() const override { return predictors.encoding.columns().size(); }

  Predictors predictors;
  Times fitted_at;
};

/// The times that a model was fitted at, as its file holds them: days, or `visits`.
Json times_to_json(const Times& times);
Times times_from_json(const Json& json);

/// The snapshots that a model looks at to answer for some points.
struct Anchors {
  /// A model that updates looks at each point itself. A static one looks at the time that it was fitted at, and
  /// conditions on survival since. Neither has a risk before its first time.
  Anchors(const ModelTraits& traits, const Points& points, Notes& notes);

  Points snapshots;
  std::vector<double> elapsed;  ///< From each snapshot to its point.
};

/// Cautions of the points after the last time of a model that pools the snapshots of a grid.
void note_late_times(const ModelTraits& traits, const Points& points, Notes& notes);

}  // namespace prognosa
