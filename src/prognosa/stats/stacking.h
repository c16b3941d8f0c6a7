#pragma once

#include <span>
#include <vector>

#include "prognosa/base/random.h"
#include "prognosa/numeric/matrix.h"

namespace prognosa {

/// The weights, from 0 up and adding to 1, that minimise `w' products w`. With the mean products of some models'
/// errors, that is the mean squared error of their weighted mean (Breiman 1996).
std::vector<double> least_squares_weights(const Matrix& products);

/// Their mean over resamples of the `parts`, which are the products of separate groups of patients. Models that are
/// much alike then share a weight, where chance alone would give it all to one.
std::vector<double> bagged_weights(std::span<const Matrix> parts, Random random);

}  // namespace prognosa
