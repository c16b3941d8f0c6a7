#include "prognosa/stats/stacking.h"

#include <algorithm>
#include <cmath>

namespace prognosa {

std::vector<double> least_squares_weights(const Matrix& products) {
  constexpr int most_sweeps = 2000;
  const std::size_t count = products.cols();
  std::vector<double> weights(count, 1 / static_cast<double>(count));
  // Each step moves the best amount of weight between two models, which keeps the sum.
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    double largest = 0;
    for (std::size_t to = 0; to < count; ++to) {
      for (std::size_t from = 0; from < to; ++from) {
        const double curvature = products(to, to) + products(from, from) - 2 * products(to, from);
        if (!(curvature > 1e-14 * products(to, to))) continue;
        double slope = 0;
        for (std::size_t m = 0; m < count; ++m) slope += (products(from, m) - products(to, m)) * weights[m];
        const double moved = std::clamp(slope / curvature, -weights[to], weights[from]);
        weights[to] += moved;
        weights[from] -= moved;
        largest = std::max(largest, std::abs(moved));
      }
    }
    if (largest < 1e-10) break;
  }
  return weights;
}

std::vector<double> bagged_weights(std::span<const Matrix> parts, Random random) {
  constexpr int resamples = 200;
  std::vector<double> mean(parts.front().cols());
  for (int b = 0; b < resamples; ++b) {
    Matrix products(mean.size(), mean.size());
    for (std::size_t drawn = 0; drawn < parts.size(); ++drawn) products += parts[random.below(parts.size())];
    const std::vector<double> weights = least_squares_weights(products);
    for (std::size_t m = 0; m < mean.size(); ++m) mean[m] += weights[m] / resamples;
  }
  return mean;
}

}  // namespace prognosa
