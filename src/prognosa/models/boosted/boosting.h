#pragma once

#include <span>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/models/boosted/boosted_model.h"
#include "prognosa/models/boosted/lightgbm.h"
#include "prognosa/stats/recalibration.h"

namespace prognosa {

struct BoostingPlan {
  static constexpr std::size_t folds = 4;

  std::size_t most_rounds = 0;
  std::size_t patience = 0;        ///< With 0, one booster takes every row and every round.
  std::vector<std::int32_t> fold;  ///< By row.
};

struct Boosting {
  Forest forest;
  std::size_t rounds = 0;
  std::vector<double> gains;   ///< By feature, as the boosters' mean.
  std::vector<double> losses;  ///< On the held-out rows, after each number of rounds from 0.
  Correction correction;
};

/// A booster for each fold learns from the other folds, and all stop at the round that does best on the held-out rows.
/// Their mean is then calibrated by a logistic regression on those rows' log odds (Platt 1999).
Boosting boost_trees(const FeatureRows& x, const lightgbm::Bins& bins, BinaryOutcomes outcomes,
                     const BoostingPlan& plan, const Context& context);

}  // namespace prognosa
