#include "prognosa/numeric/newton.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/missing.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

constexpr int most_iterations = 100;
constexpr int most_halvings = 50;

// The decrement, score' variance score, is the square of the distance left in standard errors.
constexpr double converged_decrement = 1e-13;
constexpr double flat_decrement = 1e-6;

/// A change in a linear predictor that no step near a finite maximum makes.
constexpr double large_move = 0.1;

struct Move {
  std::size_t coefficient = 0;
  double size = 0;
};

Move largest_move(std::span<const double> step, std::span<const double> reach) {
  Move largest;
  for (std::size_t j = 0; j < step.size(); ++j) {
    if (std::abs(step[j]) * reach[j] > largest.size) largest = {j, std::abs(step[j]) * reach[j]};
  }
  return largest;
}

/// Halves `step` until it does no harm beyond rounding, and takes it.
bool take_step(const Objective& objective, std::vector<double> step, Maximum& current) {
  const double rounding = 1e-12 * std::max(1.0, std::abs(current.loglik));
  std::vector<double> trial(step.size());
  for (int halving = 0; halving < most_halvings; ++halving) {
    for (std::size_t j = 0; j < step.size(); ++j) trial[j] = current.coefficients[j] + step[j];
    const double loglik = objective.value(trial);
    if (std::isfinite(loglik) && loglik >= current.loglik - rounding) {
      current.coefficients = trial;
      current.loglik = loglik;
      return true;
    }
    for (double& part : step) part /= 2;
  }
  objective.value(current.coefficients);
  return false;
}

Matrix without_aliased(Matrix information, const std::vector<bool>& aliased) {
  for (std::size_t j = 0; j < aliased.size(); ++j) {
    if (aliased[j]) information(j, j) = 0;
  }
  return information;
}

}  // namespace

Maximum maximise(const Objective& objective, std::vector<double> start) {
  Maximum current{.coefficients = std::move(start), .stop = Stop::iteration_limit};
  current.aliased.assign(current.coefficients.size(), false);
  current.loglik = objective.value(current.coefficients);
  if (!std::isfinite(current.loglik)) return current;
  double previous_move = infinity;
  for (int iteration = 0; iteration < most_iterations; ++iteration) {
    Derivatives derivatives = objective.derivatives();
    const Cholesky factors(without_aliased(derivatives.information, current.aliased),
                           iteration == 0 ? std::span(objective.usual_information) : std::span<const double>());
    for (std::size_t j = 0; j < current.aliased.size(); ++j) {
      if (iteration == 0) current.aliased[j] = factors.aliased(j);
      if (factors.aliased(j) && !current.aliased[j]) {  // its information has drained away
        current.stop = Stop::infinite_coefficient;
        current.runaway = largest_move(current.coefficients, objective.reach).coefficient;
        return current;
      }
    }
    const std::vector<double> step = factors.solve(derivatives.score);
    const double decrement = dot(step, derivatives.score);
    const Move move = largest_move(step, objective.reach);
    current.runaway = move.coefficient;

    // Near a finite maximum the steps shrink fast. On the way to infinity they keep their size and gain nothing.
    if (decrement < flat_decrement && move.size > large_move && move.size > previous_move / 2) {
      current.stop = Stop::infinite_coefficient;
      return current;
    }
    if (decrement < converged_decrement) {
      current.stop = Stop::converged;
      current.variance = factors.inverse();
      current.information = std::move(derivatives.information);
      return current;
    }
    previous_move = move.size;
    if (!take_step(objective, step, current)) break;
  }
  // A climb that overflow stopped: hazard ratios of e^100 are no estimate.
  if (const Move whole = largest_move(current.coefficients, objective.reach); whole.size > 100) {
    current.stop = Stop::infinite_coefficient;
    current.runaway = whole.coefficient;
  }
  return current;
}

}  // namespace prognosa
