#include "prognosa/stats/pace_scores.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {

PaceScorer::PaceScorer(const Pace& pace) : pace_(pace), loadings_(pace.daily_mean.size(), pace.eigenvalues.size()) {
  for (std::size_t day = 0; day < loadings_.rows(); ++day) {
    const double place = static_cast<double>(day) / pace.span() * (Pace::grid_size - 1);
    const std::size_t before = std::min(static_cast<std::size_t>(place), Pace::grid_size - 2);
    for (std::size_t k = 0; k < loadings_.cols(); ++k) {
      loadings_(day, k) =
          std::sqrt(pace.eigenvalues[k]) *
          std::lerp(pace.functions(k, before), pace.functions(k, before + 1), place - static_cast<double>(before));
    }
  }
}

PaceScorer::Equations PaceScorer::equations(const SparseCurves& curves, std::size_t curve) const {
  const IndexRange own = curves[curve];
  Matrix loadings = Matrix::unfilled(own.size(), loadings_.cols());
  std::vector<double> residuals(own.size());
  for (std::size_t i = 0; i < own.size(); ++i) {
    const std::size_t day = pace_.place_of(curves.days[own.begin + i]);
    std::ranges::copy(loadings_.row(day), loadings.row(i).begin());
    residuals[i] = curves.values[own.begin + i] - pace_.daily_mean[day];
  }
  Matrix products = cross_product(loadings);
  for (std::size_t k = 0; k < products.rows(); ++k) products(k, k) += pace_.error_variance;
  std::vector<double> loaded(loadings.stride());
  add_weighted_rows(loadings.block(), residuals.data(), loaded.data());
  return {Cholesky(products), std::move(loaded), dot(residuals, residuals)};
}

Matrix PaceScorer::scores(const SparseCurves& curves) const {
  Matrix scores(curves.size(), pace_.kept);
  parallel_for(curves.size(), [&](std::size_t curve) {
    const Equations own = equations(curves, curve);
    const std::vector<double> standard = own.factors.solve(own.loaded);
    for (std::size_t k = 0; k < pace_.kept; ++k) scores(curve, k) = standard[k] * std::sqrt(pace_.eigenvalues[k]);
  });
  return scores;
}

std::vector<double> PaceScorer::band(const SparseCurves& curves, std::size_t curve) const {
  Matrix variance = equations(curves, curve).factors.inverse();
  variance *= pace_.error_variance * chi_squared_quantile(0.95, static_cast<double>(pace_.kept));
  std::vector<double> loading(variance.cols());
  std::vector<double> widths(Pace::grid_size);
  for (std::size_t point = 0; point < widths.size(); ++point) {
    for (std::size_t k = 0; k < pace_.kept; ++k)
      loading[k] = std::sqrt(pace_.eigenvalues[k]) * pace_.functions(k, point);
    widths[point] = std::sqrt(quadratic_form(variance, loading));
  }
  return widths;
}

double PaceScorer::deviance(const SparseCurves& curves) const {
  return ordered_sum(Shards(curves.size(), 64), [&](IndexRange shard) {
    double sum = 0;
    for (std::size_t curve = shard.begin; curve < shard.end; ++curve) {
      const Equations own = equations(curves, curve);
      const double surplus = static_cast<double>(curves[curve].size()) - static_cast<double>(loadings_.cols());
      sum += own.factors.log_determinant() + surplus * std::log(pace_.error_variance) +
             (own.squares - dot(own.factors.solve(own.loaded), own.loaded)) / pace_.error_variance;
    }
    return sum;
  });
}

}  // namespace prognosa
