#pragma once

#include "prognosa/explanation/swapped_inputs.h"

namespace prognosa {

/// Those of the points that have a risk at every horizon.
Points points_with_risks(const Model& model, const Cohort& cohort, const Points& points,
                         std::span<const double> horizons);

/// `permutation_importance`: how much IPA and AUC are lost when each input is shuffled among the patients (Breiman
/// 2001), most important first. The snapshots have outcomes.
Table permutation_importance(const SwappedInputs& swapped, std::span<const double> horizons, std::size_t resamples,
                             const Context& context);

/// `effect_curves`: the mean risk if everybody had each of some values of an input (Friedman 2001).
Table effect_curves(const SwappedInputs& swapped, std::span<const std::string> inputs,
                    std::span<const double> horizons);

/// The family's own breakdown or, if it has none, the Shapley values of its inputs from this many draws.
Breakdown contributions(const SwappedInputs& swapped, double horizon, std::size_t draws, const Context& context);

/// Adds the importance and the effect curves of the most important inputs, each row led by `key`. With no outcomes, it
/// adds the curves of the first inputs.
void add_cohort_explanations(const std::shared_ptr<const Model>& model, const Cohort& cohort,
                             std::span<const Row> patients, double at, std::span<const double> horizons,
                             std::size_t resamples, const Cells& key, Results& results, const Context& context);

}  // namespace prognosa
