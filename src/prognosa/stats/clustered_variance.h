#pragma once

#include <span>

#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// `variance` times the cross product of the clusters' scores, one a row, times `variance`.
Matrix sandwich_variance(const Matrix& variance, const Matrix& scores);

/// A Cox model's score residuals, summed within each cluster (Lin and Wei 1989). `cluster[row]` is that of a source
/// row.
Matrix cluster_scores(const PartialLikelihood& fitted, std::span<const Row> cluster);

}  // namespace prognosa
