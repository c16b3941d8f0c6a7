#include "prognosa/stats/elastic_net.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "prognosa/base/missing.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

ElasticNet::ElasticNet(std::unique_ptr<PenalisedProblem> problem, double l1_ratio)
    : problem_(std::move(problem)),
      l1_ratio_(l1_ratio),
      coefficients_(problem_->start),
      loglik_(problem_->evaluate(coefficients_)) {
  refresh_information();
  for (std::size_t j = 0; j < score_.size(); ++j) {
    if (problem_->scale[j] > 0) largest_lambda_ = std::max(largest_lambda_, std::abs(score_[j]) / problem_->scale[j]);
  }
  largest_lambda_ /= problem_->total_weight * std::max(l1_ratio, 1e-3);
}

std::vector<bool> ElasticNet::aliased() const {
  std::vector<bool> constant(coefficients_.size());
  for (std::size_t j = 0; j < constant.size(); ++j) constant[j] = is_constant(j);
  return constant;
}

void ElasticNet::refresh_information() {
  Derivatives derivatives = problem_->derivatives_at(coefficients_);
  score_ = std::move(derivatives.score);
  information_ = std::move(derivatives.information);
  for (std::size_t j = 0; j < score_.size(); ++j) {
    if (!is_constant(j)) continue;
    score_[j] = 0;
    for (std::size_t i = 0; i < score_.size(); ++i) information_(i, j) = information_(j, i) = 0;
  }
}

void ElasticNet::update_information(std::span<const double> step, std::span<const double> old_score) {
  Matrix changes(2, step.size());  // of the score: as seen, and as the information foretold
  for (std::size_t j = 0; j < step.size(); ++j) changes(0, j) = is_constant(j) ? 0 : old_score[j] - score_[j];
  add_weighted_rows(information_.block(), step.data(), changes.row(1).data());
  const double seen = dot(step, changes.row(0));
  const double foretold = dot(step, changes.row(1));
  if (!(seen > 1e-12 && foretold > 1e-12)) return;
  for (std::size_t i = 0; i < step.size(); ++i) {
    const std::array weights{changes(0, i) / seen, -changes(1, i) / foretold};
    add_weighted_rows(changes.block(), weights.data(), information_.row(i).data());
  }
}

/// Halves the step until it does no harm, and takes it.
bool ElasticNet::climb(std::vector<double> step, const PenaltyWeights& penalty) {
  const double floor = loglik_ - penalty.at(coefficients_) - 1e-12 * std::abs(loglik_);
  std::vector<double> trial(step.size());
  for (int halving = 0; halving < 30; ++halving) {
    std::ranges::transform(coefficients_, step, trial.begin(), std::plus());
    if (const double loglik = problem_->evaluate(trial); loglik - penalty.at(trial) >= floor) {
      coefficients_ = trial;
      loglik_ = loglik;
      update_information(step, std::exchange(score_, problem_->score()));
      return true;
    }
    for (double& part : step) part /= 2;
  }
  problem_->evaluate(coefficients_);
  return false;
}

bool ElasticNet::solve(double lambda, double tolerance) {
  constexpr int most_steps = 200;
  PenaltyWeights penalty;
  for (const double scale : problem_->scale) {
    penalty.l1.push_back(problem_->total_weight * lambda * l1_ratio_ * scale *
                         (1 + 1e-12));  // so that the largest lambda leaves none
    penalty.l2.push_back(problem_->total_weight * lambda * (1 - l1_ratio_) * scale * scale);
  }
  double previous_distance = infinity;
  for (int taken = 0; taken < most_steps; ++taken) {
    std::vector<double> step =
        maximise_penalised_quadratic(information_, score_, coefficients_, penalty, tolerance / 1e3);
    double distance = 0;
    for (std::size_t j = 0; j < step.size(); ++j) {
      step[j] -= coefficients_[j];
      distance += penalty.l2[j] * step[j] * step[j];
    }
    distance += quadratic_form(information_, step);
    if (distance < tolerance) return true;
    if (!climb(std::move(step), penalty)) return false;
    if (distance > previous_distance / 10) refresh_information();  // it has gone stale
    previous_distance = distance;
  }
  return false;
}

}  // namespace prognosa
