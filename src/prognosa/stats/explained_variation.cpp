#include "prognosa/stats/explained_variation.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {

BlomScores::BlomScores(std::size_t n) : sums_(n + 1) {
  parallel_blocks((n + 1) / 2, 16384, [&](IndexRange ranks) {
    for (std::size_t i = ranks.begin; i < ranks.end; ++i) {
      sums_[i + 1] = normal_quantile((static_cast<double>(i) + 0.625) / (static_cast<double>(n) + 0.25));
      sums_[n - i] = -sums_[i + 1];
    }
  });
  std::partial_sum(sums_.begin(), sums_.end(), sums_.begin());
}

std::vector<double> BlomScores::of(std::span<const double> values, std::span<const double> copies) const {
  const std::vector<Row> order = sorted_order(values);
  std::vector<double> scores(values.size());
  for (std::size_t begin = 0, end = 0, rank = 0; begin < order.size(); begin = end) {
    const std::size_t first_rank = rank;
    for (; end < order.size() && values[order[end]] == values[order[begin]]; ++end) {
      rank += copies.empty() ? 1 : static_cast<std::size_t>(copies[order[end]]);
    }
    const double mean = (sums_[rank] - sums_[first_rank]) / static_cast<double>(rank - first_rank);
    for (std::size_t i = begin; i < end; ++i) scores[order[i]] = mean;
  }
  return scores;
}

double r2_d(const Maximum& refit, std::size_t j, double variance) {
  if (refit.stop != Stop::converged) return missing;
  const double square = refit.aliased[j] ? 0 : refit.coefficients[j] * refit.coefficients[j];
  return square / (variance + square);
}

double cox_r2_d(const PartialLikelihood& fitted) {
  const RiskSets& sets = fitted.sets();
  const std::span<const double> risks = fitted.relative_risks();
  const std::vector<double> scores = BlomScores(risks.size()).of(risks);
  std::vector<std::vector<double>> column{std::vector<double>(sets.source_rows)};
  double rough_slope = 0;  // of the linear predictor on its scores, which is near `b`
  for (std::size_t i = 0; i < sets.size(); ++i) {
    column[0][sets.row[i]] = scores[i];
    rough_slope += scores[i] * std::log(risks[i]) / static_cast<double>(sets.size());
  }
  const CoxDesign design(sets, column_source(column));
  const Maximum refit = PartialLikelihood(sets, design, fitted.ties()).maximise({std::min(rough_slope, 2.0)});
  return r2_d(refit, 0, std::numbers::pi * std::numbers::pi / 6);
}

}  // namespace prognosa
