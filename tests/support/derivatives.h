#pragma once

#include <vector>

#include "prognosa/numeric/newton.h"
#include "support/support.h"

namespace prognosa {

/// Checks a likelihood's score and information at `at` by central differences.
template <class Likelihood>
void expect_true_derivatives(Likelihood& likelihood, const std::vector<double>& at) {
  constexpr double step = 1e-5;
  likelihood.evaluate(at);
  const Derivatives exact = likelihood.derivatives();
  for (std::size_t j = 0; j < at.size(); ++j) {
    std::vector<double> moved = at;
    moved[j] = at[j] + step;
    const double above = likelihood.evaluate(moved);
    const std::vector<double> score_above = likelihood.derivatives().score;
    moved[j] = at[j] - step;
    expect_close(exact.score[j], (above - likelihood.evaluate(moved)) / (2 * step), 1e-6);
    const std::vector<double> score_below = likelihood.derivatives().score;
    for (std::size_t k = 0; k < at.size(); ++k) {
      expect_close(exact.information(j, k), (score_below[k] - score_above[k]) / (2 * step), 1e-6);
    }
  }
}

}  // namespace prognosa
