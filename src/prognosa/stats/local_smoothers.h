#pragma once

#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"

// Local polynomial smoothers with a Gaussian kernel (Fan and Gijbels 1996). Their data lie on the whole days 0, 1, and
// so on, so binning them loses nothing. A bandwidth is the kernel's standard deviation.
namespace prognosa {

struct DailyTotals {
  explicit DailyTotals(std::size_t days) : counts(days), sums(days) {}

  void add(std::size_t day, double value) {
    counts[day] += 1;
    sums[day] += value;
  }

  std::vector<double> counts;
  std::vector<double> sums;
};

std::vector<double> local_linear(const DailyTotals& totals, std::span<const double> at, double bandwidth);

/// Smooths a symmetric surface. The kernel is separable, so every weighted sum comes from a few matrix products.
class SurfaceSmoother {
 public:
  /// `counts` and `sums` are by pair of days.
  SurfaceSmoother(const Matrix& counts, const Matrix& sums, std::span<const double> grid, double bandwidth);

  /// Local linear, at each pair of grid points.
  Matrix surface() const;

  /// On the diagonal at a grid point: linear along it and quadratic across, since a covariance has a ridge there (Yao
  /// et al. 2003).
  double ridge(std::size_t point) const;

 private:
  /// By power, a row for each grid point: the kernel times that power of the distance, and it times the data.
  std::vector<Matrix> kernels_;
  std::vector<Matrix> counts_;
  std::vector<Matrix> sums_;
};

}  // namespace prognosa
