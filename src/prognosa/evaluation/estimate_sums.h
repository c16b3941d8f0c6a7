#pragma once

#include <span>

#include "prognosa/evaluation/scoring.h"

// Arithmetic on estimates that keeps their resamples paired.
namespace prognosa {

Estimate difference(Estimate a, const Estimate& b);

/// In a resample, it is over the estimates that exist there. With no weights, all count alike.
Estimate weighted_mean(std::span<const Estimate> estimates, std::span<const double> weights = {});

/// Of one model's metric, each time weighing as much as it has snapshots.
Estimate mean_over_times(std::span<const Scores* const> times, std::size_t model, std::size_t metric);

/// The value and its percentile interval, under these names.
Cells interval_cells(const Estimate& estimate, const std::array<std::string_view, 3>& names);

}  // namespace prognosa
