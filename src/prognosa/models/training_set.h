#pragma once

#include "prognosa/models/predictors.h"

namespace prognosa {

/// The snapshots that a regression model is fitted to, encoded.
struct TrainingSet {
  Points points;
  Outcomes outcomes;
  Predictors predictors;
  Design design;
  std::size_t dropped = 0;

  /// The people behind the deaths in `period`.
  std::size_t patients_dying(Period period = {}) const;

  /// patients, patients_died, snapshots, deaths, dropped.
  Cells summary() const;
};

/// Looks up the training's `--terms` in its cohort.
Terms resolve_terms(const Training& training, std::optional<std::string> strata = std::nullopt);

/// Leaves out incomplete snapshots, and those in a level with no deaths, whose coefficient would be infinite.
/// Follow-up is censored at `window`. Refuses if nobody is left, or nobody dies.
TrainingSet make_training_set(const Cohort& cohort, Terms terms, Points points, double window, const Context& context);

}  // namespace prognosa
