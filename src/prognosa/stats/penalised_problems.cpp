#include "prognosa/stats/penalised_problems.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

/// Sums, then sums of squares, of the columns of some rows.
template <class Weight>
Matrix column_sums(const Matrix& x, IndexRange rows, Weight weight_of) {
  Matrix sums(2, x.cols());
  const std::span<double> sum = sums.row(0);
  const std::span<double> squares = sums.row(1);
  for (std::size_t i = rows.begin; i < rows.end; ++i) {
    const double weight = weight_of(i);
    const std::span<const double> row = x.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) {
      sum[j] += weight * row[j];
      squares[j] += weight * row[j] * row[j];
    }
  }
  return sums;
}

std::vector<double> standard_deviations(const Matrix& sums, double total_weight) {
  std::vector<double> scale;
  for (std::size_t j = 0; j < sums.cols(); ++j) {
    const double mean_square = sums(1, j) / total_weight;
    const double variance = mean_square - std::pow(sums(0, j) / total_weight, 2);
    scale.push_back(variance > 1e-10 * mean_square ? std::sqrt(variance) : 0);
  }
  return scale;
}

Matrix expanded_sums(const RiskSets& sets, const CoxDesign& design) {
  const Expansion& expansion = design.expansion;
  const Shards shards(sets.blocks.size(), 8);
  std::vector<Matrix> parts(shards.size(), Matrix(2, expansion.size()));
  parallel_for(shards.size(), [&](std::size_t shard) {
    for (std::size_t b = shards[shard].begin; b < shards[shard].end; ++b) {
      const Matrix sums = column_sums(design.x, sets.positions(sets.blocks[b]),
                                      [&](std::size_t i) { return std::max(0.0, sets.weight_at(i)); });
      const std::span<const double> factors = expansion.factors(sets.blocks[b].stratum);
      for (std::size_t j = 0; j < expansion.size(); ++j) {
        parts[shard](0, j) += factors[j] * sums(0, expansion.column[j]);
        parts[shard](1, j) += factors[j] * factors[j] * sums(1, expansion.column[j]);
      }
    }
  });
  return sum_of(std::move(parts));
}

class CoxProblem final : public PenalisedProblem {
 public:
  CoxProblem(std::shared_ptr<const RiskSets> sets, const CoxDesign& design, Ties ties)
      : sets_(std::move(sets)), likelihood_(*sets_, design, ties) {
    for (std::size_t i = 0; i < sets_->size(); ++i) total_weight += std::max(0.0, sets_->weight_at(i));
    for (const RiskSets::Step& step : sets_->steps) deviance_units += step.weight;
    scale = standard_deviations(expanded_sums(*sets_, design), total_weight);
    start.resize(scale.size());
  }

  double evaluate(std::span<const double> coefficients) override {
    return likelihood_.evaluate_for_score(coefficients);
  }
  std::vector<double> score() override { return likelihood_.score(); }
  Derivatives derivatives_at(std::span<const double> coefficients) override {
    likelihood_.evaluate(coefficients);
    return likelihood_.derivatives();
  }

 private:
  std::shared_ptr<const RiskSets> sets_;
  PartialLikelihood likelihood_;
};

class LogisticProblem final : public PenalisedProblem {
 public:
  LogisticProblem(const Matrix& x, BinaryOutcomes outcomes)
      : outcomes_(std::move(outcomes)), likelihood_(x, outcomes_) {
    for (const double weight : outcomes_.weight) total_weight += weight;
    deviance_units = total_weight;
    scale = standard_deviations(column_sums(x, {0, x.rows()}, [&](std::size_t i) { return outcomes_.weight[i]; }),
                                total_weight);
    start = likelihood_.null_coefficients();
    intercepts = 1;
  }

  double evaluate(std::span<const double> coefficients) override { return likelihood_.evaluate(coefficients); }
  std::vector<double> score() override { return likelihood_.score(); }
  Derivatives derivatives_at(std::span<const double> /*last_evaluated*/) override { return likelihood_.derivatives(); }

 private:
  BinaryOutcomes outcomes_;
  LogisticLikelihood likelihood_;
};

}  // namespace

PenalisedData cox_problem(const RiskSets& sets, const CoxDesign& design, Ties ties) {
  return [&sets, &design, ties](const std::function<bool(Row)>& left_out) {
    return std::make_unique<CoxProblem>(left_out ? std::make_shared<const RiskSets>(sets.without(left_out))
                                                 : std::shared_ptr<const RiskSets>(std::shared_ptr<void>(), &sets),
                                        design, ties);
  };
}

PenalisedData logistic_problem(const Matrix& x, const BinaryOutcomes& outcomes) {
  return [&x, &outcomes](const std::function<bool(Row)>& left_out) {
    BinaryOutcomes kept = outcomes;
    for (Row row = 0; row < x.rows() && left_out; ++row) kept.weight[row] *= left_out(row) ? 0 : 1;
    return std::make_unique<LogisticProblem>(x, std::move(kept));
  };
}

}  // namespace prognosa
