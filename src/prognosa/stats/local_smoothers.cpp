#include "prognosa/stats/local_smoothers.h"

#include <array>
#include <cmath>

#include "prognosa/base/parallel.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

double gaussian(double distance) { return std::exp(-distance * distance / 2); }

/// The intercept of a weighted regression, from the lower triangle of its cross products, row after row. Where the data
/// nearby do not settle a slope, it is left out.
double intercept(std::initializer_list<double> products, std::initializer_list<double> with_response) {
  Matrix normal(with_response.size(), with_response.size());
  const double* next = products.begin();
  for (std::size_t i = 0; i < normal.rows(); ++i) {
    for (std::size_t j = 0; j <= i; ++j) normal(i, j) = *next++;
  }
  return Cholesky(normal, std::vector(normal.rows(), normal(0, 0))).solve(with_response).front();
}

}  // namespace

std::vector<double> local_linear(const DailyTotals& totals, std::span<const double> at, double bandwidth) {
  std::vector<double> fitted(at.size());
  for (std::size_t i = 0; i < at.size(); ++i) {
    std::array<double, 3> n{};
    std::array<double, 2> y{};
    for (std::size_t day = 0; day < totals.counts.size(); ++day) {
      const double u = (static_cast<double>(day) - at[i]) / bandwidth;
      const double kernel = gaussian(u);
      const double count = kernel * totals.counts[day];
      n = {n[0] + count, n[1] + count * u, n[2] + count * u * u};
      y = {y[0] + kernel * totals.sums[day], y[1] + kernel * totals.sums[day] * u};
    }
    fitted[i] = intercept({n[0], n[1], n[2]}, {y[0], y[1]});
  }
  return fitted;
}

SurfaceSmoother::SurfaceSmoother(const Matrix& counts, const Matrix& sums, std::span<const double> grid,
                                 double bandwidth)
    : kernels_(5, Matrix(grid.size(), counts.rows())), counts_(3), sums_(2) {
  for (std::size_t point = 0; point < grid.size(); ++point) {
    for (std::size_t day = 0; day < counts.rows(); ++day) {
      const double u = (static_cast<double>(day) - grid[point]) / bandwidth;
      double weight = gaussian(u);
      for (Matrix& kernel : kernels_) {
        kernel(point, day) = weight;
        weight *= u;
      }
    }
  }
  parallel_for(counts_.size(), [&](std::size_t power) {
    counts_[power] = multiply(kernels_[power], counts);
    if (power < sums_.size()) sums_[power] = multiply(kernels_[power], sums);
  });
}

Matrix SurfaceSmoother::surface() const {
  Matrix fitted(kernels_[0].rows(), kernels_[0].rows());
  parallel_for(fitted.rows(), [&](std::size_t i) {
    for (std::size_t j = 0; j <= i; ++j) {
      const auto n = [&](int a, int b) { return dot(kernels_[a].row(i), counts_[b].row(j)); };
      const auto y = [&](int a, int b) { return dot(kernels_[a].row(i), sums_[b].row(j)); };
      fitted(i, j) = intercept({n(0, 0), n(1, 0), n(2, 0), n(0, 1), n(1, 1), n(0, 2)}, {y(0, 0), y(1, 0), y(0, 1)});
    }
  });
  mirror_lower_triangle(fitted);
  return fitted;
}

double SurfaceSmoother::ridge(std::size_t point) const {
  // The regressors are u + v and (u - v)^2. Their products are multiplied out, and symmetry pairs the parts.
  const auto n = [&](int a, int b) { return 2 * dot(kernels_[a].row(point), counts_[b].row(point)); };
  const auto y = [&](int a, int b) { return 2 * dot(kernels_[a].row(point), sums_[b].row(point)); };
  return intercept({n(0, 0) / 2, n(1, 0), n(2, 0) + n(1, 1), n(2, 0) - n(1, 1), n(3, 0) - n(2, 1),
                    n(4, 0) - 4 * n(3, 1) + 3 * n(2, 2)},
                   {y(0, 0) / 2, y(1, 0), y(2, 0) - y(1, 1)});
}

}  // namespace prognosa
