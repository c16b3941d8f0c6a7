#include "prognosa/stats/explained_variation.h"

#include <cmath>
#include <numbers>
#include <numeric>

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {

std::vector<double> blom_scores(std::span<const double> values) {
  const std::size_t n = values.size();
  std::vector<double> by_rank(n);
  parallel_blocks((n + 1) / 2, 16384, [&](IndexRange ranks) {
    for (std::size_t i = ranks.begin; i < ranks.end; ++i) {
      by_rank[i] = normal_quantile((static_cast<double>(i) + 0.625) / (static_cast<double>(n) + 0.25));
      by_rank[n - 1 - i] = -by_rank[i];
    }
  });
  const std::vector<Row> order = sorted_order(values);
  std::vector<double> scores(n);
  for (std::size_t begin = 0, end = 0; begin < n; begin = end) {
    double sum = 0;
    for (; end < n && values[order[end]] == values[order[begin]]; ++end) sum += by_rank[end];
    for (std::size_t i = begin; i < end; ++i) scores[order[i]] = sum / static_cast<double>(end - begin);
  }
  return scores;
}

double cox_r2_d(const PartialLikelihood& fitted) {
  const RiskSets& sets = fitted.sets();
  const std::span<const double> risks = fitted.relative_risks();
  const std::vector<double> scores = blom_scores(risks);
  std::vector<std::vector<double>> column{std::vector<double>(sets.source_rows)};
  double rough_slope = 0;  // of the linear predictor on its scores, which is near `b`
  for (std::size_t i = 0; i < sets.size(); ++i) {
    column[0][sets.row[i]] = scores[i];
    rough_slope += scores[i] * std::log(risks[i]) / static_cast<double>(sets.size());
  }
  const CoxDesign design(sets, column_source(column));
  const Maximum refit = PartialLikelihood(sets, design, fitted.ties()).maximise({std::min(rough_slope, 2.0)});
  if (refit.stop != Stop::converged) return missing;
  const double square = refit.aliased[0] ? 0 : refit.coefficients[0] * refit.coefficients[0];
  return square / (std::numbers::pi * std::numbers::pi / 6 + square);
}

}  // namespace prognosa
