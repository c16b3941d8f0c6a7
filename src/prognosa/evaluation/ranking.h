#pragma once

#include <span>
#include <string>

#include "prognosa/evaluation/scoring.h"

namespace prognosa {

/// The models by their IPA among all patients, averaged over times and then horizons.
struct Ranking {
  /// `complexities` has a number for each model, of which the least is the simplest. The table has no rows if there is
  /// no IPA, only one model, or few deaths.
  Ranking(std::span<const Scores> scores, std::span<const Predictions> models, std::span<const double> complexities,
          const ScoringPlan& plan);

  Table table{"ranking"};
  std::size_t recommended = 0;  ///< The simplest that is not clearly behind the leader, or else the leader.
  std::string advice;
};

}  // namespace prognosa
