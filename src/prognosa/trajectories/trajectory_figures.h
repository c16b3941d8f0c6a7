#pragma once

#include "prognosa/trajectories/placement.h"

// The tables behind the report's figures.
namespace prognosa {

/// A summary of fewer patients would come close to showing one of them.
inline constexpr std::size_t fewest_summarised = 11;

/// `cluster_curves`, `cluster_scores` and `score_cells`. They hold no patient's values.
void add_cluster_figures(const Placement& placed, Results& results);

/// `drawn_curves` and `drawn_visits`, which do: a random `count` of each cluster, and its example.
void add_drawn_patients(const Placement& placed, std::size_t count, std::uint64_t seed, Results& results);

}  // namespace prognosa
