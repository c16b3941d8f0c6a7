#include "prognosa/stats/elastic_net.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

ElasticNet::ElasticNet(const RiskSets& sets, const CoxDesign& design, Ties ties, double l1_ratio)
    : likelihood_(sets, design, ties),
      l1_ratio_(l1_ratio),
      coefficients_(design.expansion.size()),
      loglik_(likelihood_.evaluate_for_score(coefficients_)) {
  standardise();
  refresh_information();
  for (std::size_t j = 0; j < scale_.size(); ++j) {
    if (scale_[j] > 0) largest_lambda_ = std::max(largest_lambda_, std::abs(score_[j]) / scale_[j]);
  }
  largest_lambda_ /= total_weight_ * std::max(l1_ratio, 1e-3);
}

void ElasticNet::standardise() {
  const RiskSets& sets = likelihood_.sets();
  const CoxDesign& design = likelihood_.design();
  const Expansion& expansion = design.expansion;
  const Shards shards(sets.blocks.size(), 8);
  std::vector<Matrix> parts(shards.size());  // sums, then sums of squares
  parallel_for(shards.size(), [&](std::size_t shard) {
    parts[shard] = Matrix(2, expansion.size());
    std::vector<double> sum(design.x.stride());
    std::vector<double> squares(design.x.stride());
    for (std::size_t b = shards[shard].begin; b < shards[shard].end; ++b) {
      std::ranges::fill(sum, 0.0);
      std::ranges::fill(squares, 0.0);
      for (std::size_t i = sets.positions(sets.blocks[b]).begin; i < sets.positions(sets.blocks[b]).end; ++i) {
        const double weight = std::max(0.0, sets.weight_at(i));
        const std::span<const double> x = design.x.row(i);
        for (std::size_t j = 0; j < x.size(); ++j) {
          sum[j] += weight * x[j];
          squares[j] += weight * x[j] * x[j];
        }
      }
      const std::span<const double> factors = expansion.factors(sets.blocks[b].stratum);
      for (std::size_t j = 0; j < expansion.size(); ++j) {
        parts[shard](0, j) += factors[j] * sum[expansion.column[j]];
        parts[shard](1, j) += factors[j] * factors[j] * squares[expansion.column[j]];
      }
    }
  });
  for (std::size_t i = 0; i < sets.size(); ++i) total_weight_ += std::max(0.0, sets.weight_at(i));
  const Matrix sums = sum_of(std::move(parts));
  for (std::size_t j = 0; j < expansion.size(); ++j) {
    const double mean_square = sums(1, j) / total_weight_;
    const double variance = mean_square - std::pow(sums(0, j) / total_weight_, 2);
    scale_.push_back(variance > 1e-10 * mean_square ? std::sqrt(variance) : 0);
  }
}

std::vector<bool> ElasticNet::aliased() const {
  std::vector<bool> constant(scale_.size());
  for (std::size_t j = 0; j < scale_.size(); ++j) constant[j] = scale_[j] == 0;
  return constant;
}

void ElasticNet::refresh_information() {
  likelihood_.evaluate(coefficients_);
  Derivatives derivatives = likelihood_.derivatives();
  score_ = std::move(derivatives.score);
  information_ = std::move(derivatives.information);
  for (std::size_t j = 0; j < scale_.size(); ++j) {
    if (scale_[j] > 0) continue;
    score_[j] = 0;
    for (std::size_t i = 0; i < scale_.size(); ++i) information_(i, j) = information_(j, i) = 0;
  }
}

void ElasticNet::update_information(std::span<const double> step, std::span<const double> old_score) {
  Matrix changes(2, step.size());  // of the score: as seen, and as the information foretold
  for (std::size_t j = 0; j < step.size(); ++j) changes(0, j) = scale_[j] > 0 ? old_score[j] - score_[j] : 0;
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
    if (const double loglik = likelihood_.evaluate_for_score(trial); loglik - penalty.at(trial) >= floor) {
      coefficients_ = trial;
      loglik_ = loglik;
      update_information(step, std::exchange(score_, likelihood_.score()));
      return true;
    }
    for (double& part : step) part /= 2;
  }
  likelihood_.evaluate_for_score(coefficients_);
  return false;
}

bool ElasticNet::solve(double lambda, double tolerance) {
  constexpr int most_steps = 200;
  PenaltyWeights penalty;
  for (const double scale : scale_) {
    penalty.l1.push_back(total_weight_ * lambda * l1_ratio_ * scale *
                         (1 + 1e-12));  // so that the largest lambda leaves none
    penalty.l2.push_back(total_weight_ * lambda * (1 - l1_ratio_) * scale * scale);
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
