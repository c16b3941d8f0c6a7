#include "prognosa/numeric/penalised_quadratic.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

class CoordinateDescent {
 public:
  CoordinateDescent(const Matrix& information, std::span<const double> score, std::span<const double> from,
                    const PenaltyWeights& penalty)
      : coefficients(from.begin(), from.end()),
        information_(information),
        penalty_(penalty),
        slope_(score.begin(), score.end()) {
    slope_.resize(information.stride());
  }

  /// Gives the greatest gain of any coordinate, doubled.
  double sweep() {
    double greatest = 0;
    for (std::size_t j = 0; j < coefficients.size(); ++j) {
      if (!(information_(j, j) > 0)) continue;
      const double curvature = information_(j, j) + penalty_.l2[j];
      const double pull = slope_[j] + information_(j, j) * coefficients[j];
      const double best = std::copysign(std::max(0.0, std::abs(pull) - penalty_.l1[j]), pull) / curvature;
      greatest = std::max(greatest, curvature * (best - coefficients[j]) * (best - coefficients[j]));
      move(j, best);
    }
    return greatest;
  }

  /// Sweeps crawl along nearly collinear columns. This goes straight to the best point among those with the present
  /// signs, or as far as the first coefficient that reaches 0.
  void leap() {
    std::vector<std::size_t> active;
    std::vector<double> gradient;
    for (std::size_t j = 0; j < coefficients.size(); ++j) {
      if (coefficients[j] == 0) continue;
      active.push_back(j);
      gradient.push_back(slope_[j] - std::copysign(penalty_.l1[j], coefficients[j]) - penalty_.l2[j] * coefficients[j]);
    }
    Matrix curvature = submatrix(information_, active);
    for (std::size_t a = 0; a < active.size(); ++a) curvature(a, a) += penalty_.l2[active[a]];
    const std::vector<double> step = Cholesky(curvature).solve(gradient);
    const auto share_to_zero = [&](std::size_t a) {
      const double share = -coefficients[active[a]] / step[a];
      return penalty_.l1[active[a]] > 0 && share > 0 ? share : 2.0;
    };
    double share = 1;
    for (std::size_t a = 0; a < active.size(); ++a) share = std::min(share, share_to_zero(a));
    for (std::size_t a = 0; a < active.size(); ++a) {
      move(active[a], share_to_zero(a) == share ? 0 : coefficients[active[a]] + share * step[a]);
    }
  }

  std::vector<double> coefficients;

 private:
  void move(std::size_t j, double to) {
    const double minus_change = coefficients[j] - to;
    if (minus_change == 0) return;
    coefficients[j] = to;
    add_weighted_rows(information_.block(j, j + 1), &minus_change, slope_.data());
  }

  const Matrix& information_;
  const PenaltyWeights& penalty_;
  std::vector<double> slope_;  ///< Of the quadratic, at the present coefficients.
};

}  // namespace

double PenaltyWeights::at(std::span<const double> coefficients) const {
  double sum = 0;
  for (std::size_t j = 0; j < coefficients.size(); ++j) {
    sum += l1[j] * std::abs(coefficients[j]) + l2[j] * coefficients[j] * coefficients[j] / 2;
  }
  return sum;
}

std::vector<double> maximise_penalised_quadratic(const Matrix& information, std::span<const double> score,
                                                 std::span<const double> from, const PenaltyWeights& penalty,
                                                 double tolerance) {
  constexpr std::size_t most_sweeps = 20'000;
  const std::size_t sweeps_per_leap = 10 + from.size() / 8;  // about what a leap costs
  CoordinateDescent descent(information, score, from, penalty);
  for (std::size_t sweep = 1; descent.sweep() > tolerance && sweep < most_sweeps; ++sweep) {
    if (sweep % sweeps_per_leap == 0) descent.leap();
  }
  return std::move(descent.coefficients);
}

}  // namespace prognosa
