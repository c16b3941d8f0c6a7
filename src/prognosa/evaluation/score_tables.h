#pragma once

#include <span>

#include "prognosa/evaluation/scoring.h"

namespace prognosa {

/// Adds `metrics`, `differences`, `mean_risks`, `calibration`, `calibration_tests` and, with thresholds,
/// `classification`. With several times, `averages` and `average_differences` give each metric's mean over them.
void add_score_tables(std::span<const Scores> scores, std::span<const Predictions> models, const ScoringPlan& plan,
                      Results& results);

/// `optimism`: apparent, optimism and corrected.
Table optimism_table(std::span<const Scores> corrected, std::span<const Predictions> models, const ScoringPlan& plan);

}  // namespace prognosa
