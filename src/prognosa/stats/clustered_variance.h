#pragma once

#include <span>

#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// `variance` times the cross product of the clusters' scores, one a row, times `variance`.
Matrix sandwich_variance(const Matrix& variance, const Matrix& cluster_scores);

/// The sandwich variance of a Cox model (Lin and Wei 1989), with score residuals summed within each cluster.
/// `cluster[row]` is the cluster of a source row, and `variance` is the inverse of the information.
Matrix clustered_variance(const PartialLikelihood& fitted, const Matrix& variance, std::span<const Row> cluster);

}  // namespace prognosa
