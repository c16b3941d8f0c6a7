#pragma once

#include <span>
#include <vector>

#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// `qnorm((rank - 3/8) / (n + 1/4))` (Blom 1958), averaged over tied values.
class BlomScores {
 public:
  explicit BlomScores(std::size_t n);

  /// Value `i` stands for `copies[i]` of the `n`, or for one if `copies` is empty.
  std::vector<double> of(std::span<const double> values, std::span<const double> copies = {}) const;

 private:
  std::vector<double> sums_;  ///< Of the scores below each rank.
};

/// Royston and Sauerbrei's (2004) `b^2 / (variance + b^2)`. `b` is coefficient `j` of a refit on the Blom scores of the
/// linear predictor, and `variance` that of the model's error distribution. Missing if the refit failed.
double r2_d(const Maximum& refit, std::size_t j, double variance);

/// For an unweighted Cox model with no late entry, whose error variance is `pi^2 / 6`.
double cox_r2_d(const PartialLikelihood& fitted);

}  // namespace prognosa
