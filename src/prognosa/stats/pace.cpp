#include "prognosa/stats/pace.h"

#include <boost/math/tools/minima.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/numeric/eigen.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/local_smoothers.h"
#include "prognosa/stats/pace_scores.h"

namespace prognosa {
namespace {

// As shares of the span.
constexpr double mean_bandwidth = 0.05;
constexpr double covariance_bandwidth = 0.1;
constexpr std::size_t most_components = 20;

/// In days from the first.
std::vector<double> grid_of(const Pace& pace) {
  std::vector<double> grid(Pace::grid_size);
  for (std::size_t point = 0; point < grid.size(); ++point) grid[point] = pace.time_of(point) - pace.first_day;
  return grid;
}

double spacing_of(const Pace& pace) { return pace.span() / (Pace::grid_size - 1); }

DailyTotals daily_totals(const Pace& pace, const SparseCurves& curves) {
  DailyTotals totals(pace.daily_mean.size());
  for (std::size_t i = 0; i < curves.days.size(); ++i) totals.add(pace.place_of(curves.days[i]), curves.values[i]);
  return totals;
}

struct RawCovariance {
  RawCovariance(const Pace& pace, const SparseCurves& curves)
      : squares(pace.daily_mean.size()), counts(squares.sums.size(), squares.sums.size()), products(counts) {
    std::vector<std::pair<std::size_t, double>> earlier;
    for (std::size_t curve = 0; curve < curves.size(); ++curve) {
      earlier.clear();
      for (std::size_t i = curves[curve].begin; i < curves[curve].end; ++i) {
        const std::size_t day = pace.place_of(curves.days[i]);
        const double residual = curves.values[i] - pace.daily_mean[day];
        squares.add(day, residual * residual);
        for (const auto& [other_day, other] : earlier) {
          counts(day, other_day) += 1;
          products(day, other_day) += residual * other;
        }
        earlier.emplace_back(day, residual);
      }
    }
    mirror_lower_triangle(counts);
    mirror_lower_triangle(products);
  }

  DailyTotals squares;
  Matrix counts;  ///< By pair of different days, like the next.
  Matrix products;
};

void set_components(const Matrix& covariance, double variance_explained, Pace& pace) {
  const Eigensystem system = symmetric_eigensystem(covariance);
  const double rounding = 1e-24 * dot(pace.mean, pace.mean);
  const auto positive =
      static_cast<std::size_t>(std::ranges::count_if(system.values, [&](double value) { return value > rounding; }));
  pace.functions = Matrix(std::min(positive, most_components), Pace::grid_size);
  for (std::size_t k = 0; k < pace.functions.rows(); ++k) {
    const std::span<const double> vector = system.vectors.row(k).first(Pace::grid_size);
    const double trapezoid =
        spacing_of(pace) * (1 - (vector.front() * vector.front() + vector.back() * vector.back()) / 2);
    const double scale = (dot(vector, pace.mean) < 0 ? -1 : 1) / std::sqrt(trapezoid);
    std::ranges::transform(vector, pace.functions.row(k).begin(), [&](double value) { return scale * value; });
    pace.eigenvalues.push_back(system.values[k] * spacing_of(pace));
  }
  for (double explained = 0; pace.kept < pace.eigenvalues.size() && explained < variance_explained;)
    explained += pace.share(pace.kept++);
}

/// How far the squared residuals lie above the covariance's diagonal, over the middle half of the grid.
double error_by_moments(const Pace& pace, const RawCovariance& raw, const SurfaceSmoother& smoother) {
  const std::vector<double> squares = local_linear(raw.squares, grid_of(pace), covariance_bandwidth * pace.span());
  constexpr std::size_t first = Pace::grid_size / 4 + 1;
  constexpr std::size_t last = Pace::grid_size - 1 - first;
  double area = 0;
  for (std::size_t point = first; point <= last; ++point)
    area += (squares[point] - smoother.ridge(point)) * (point == first || point == last ? 0.5 : 1);
  return area * spacing_of(pace) / (pace.span() / 2);
}

double error_by_likelihood(Pace pace, const SparseCurves& curves, double least, double most) {
  const auto deviance = [&](double log_variance) {
    pace.error_variance = std::exp(log_variance);
    return PaceScorer(pace).deviance(curves);
  };
  constexpr int bits = 26;
  return std::exp(boost::math::tools::brent_find_minima(deviance, std::log(least), std::log(most), bits).first);
}

}  // namespace

SparseCurves take(const SparseCurves& curves, std::span<const Row> rows) {
  SparseCurves taken;
  for (const Row row : rows) {
    for (std::size_t i = curves[row].begin; i < curves[row].end; ++i) {
      taken.days.push_back(curves.days[i]);
      taken.values.push_back(curves.values[i]);
    }
    taken.starts.push_back(taken.days.size());
  }
  return taken;
}

Pace Pace::fit(const SparseCurves& curves, double variance_explained) {
  const auto [first, last] = std::ranges::minmax(curves.days);
  Pace pace{.first_day = first, .daily_mean = std::vector<double>(static_cast<std::size_t>(last - first + 1))};
  std::vector<double> every_day(pace.daily_mean.size());
  std::iota(every_day.begin(), every_day.end(), 0.0);
  pace.daily_mean = local_linear(daily_totals(pace, curves), every_day, mean_bandwidth * pace.span());
  pace.mean = pace.smoothed(curves);

  const RawCovariance raw(pace, curves);
  const SurfaceSmoother smoother(raw.counts, raw.products, grid_of(pace), covariance_bandwidth * pace.span());
  set_components(smoother.surface(), variance_explained, pace);
  if (pace.eigenvalues.empty()) return pace;

  const double variance =
      std::reduce(raw.squares.sums.begin(), raw.squares.sums.end()) / static_cast<double>(curves.values.size());
  const double least = 1e-6 * variance;  // with less, the scores' equations are lost to rounding
  pace.error_variance = error_by_moments(pace, raw, smoother);
  pace.error_is_by_likelihood = pace.error_variance < least;
  if (pace.error_is_by_likelihood) pace.error_variance = error_by_likelihood(pace, curves, least, variance);
  return pace;
}

std::size_t Pace::place_of(std::int32_t day) const {
  return std::min(static_cast<std::size_t>(std::max(0, day - first_day)), daily_mean.size() - 1);
}

double Pace::share(std::size_t component) const {
  return eigenvalues[component] / std::reduce(eigenvalues.begin(), eigenvalues.end());
}

std::vector<double> Pace::curve(std::span<const double> scores) const {
  std::vector<double> fitted = mean;
  for (std::size_t k = 0; k < kept; ++k) {
    for (std::size_t point = 0; point < grid_size; ++point) fitted[point] += scores[k] * functions(k, point);
  }
  return fitted;
}

std::vector<double> Pace::smoothed(const SparseCurves& curves) const {
  return local_linear(daily_totals(*this, curves), grid_of(*this), mean_bandwidth * span());
}

}  // namespace prognosa
