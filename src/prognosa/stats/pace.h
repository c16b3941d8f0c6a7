#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/column.h"
#include "prognosa/base/parallel.h"
#include "prognosa/numeric/matrix.h"

// Functional principal components of sparse curves, by conditional expectation (Yao, Mueller and Wang 2005), with the
// defaults of fdapace 0.6.0.
namespace prognosa {

/// Curves that are each seen on a few whole days, in rising order.
struct SparseCurves {
  std::vector<std::size_t> starts{0};  ///< Of each curve's values, and their end.
  std::vector<std::int32_t> days;
  std::vector<double> values;

  std::size_t size() const { return starts.size() - 1; }
  IndexRange operator[](std::size_t curve) const { return {starts[curve], starts[curve + 1]}; }
};

SparseCurves take(const SparseCurves& curves, std::span<const Row> rows);

struct Pace {
  static constexpr std::size_t grid_size = 51;

  std::int32_t first_day = 0;
  std::vector<double> daily_mean;  ///< From the first day to the last.
  std::vector<double> mean;        ///< On the grid.
  std::vector<double> eigenvalues;
  Matrix functions;  ///< A row for each eigenvalue, on the grid.
  double error_variance = 0;
  bool error_is_by_likelihood = false;
  std::size_t kept = 0;  ///< How many components have scores. All of them enter the covariance.

  /// The curves must span two days or more. With no variation between them there are no eigenvalues.
  static Pace fit(const SparseCurves& curves, double variance_explained);

  double span() const { return static_cast<double>(daily_mean.size() - 1); }
  double time_of(std::size_t point) const { return first_day + span() * static_cast<double>(point) / (grid_size - 1); }

  /// A day as a place in `daily_mean`. One outside the span counts as its nearest end.
  std::size_t place_of(std::int32_t day) const;

  /// The component's share of the variance.
  double share(std::size_t component) const;

  /// On the grid: the mean plus the kept components.
  std::vector<double> curve(std::span<const double> scores) const;

  /// On the grid, as the mean is: these curves' values, smoothed.
  std::vector<double> smoothed(const SparseCurves& curves) const;
};

}  // namespace prognosa
