#include "prognosa/stats/spline_likelihood.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

constexpr std::size_t block_rows = 256;
constexpr std::size_t shard_rows = 8192;
const double log_root_two_pi = std::log(2 * std::numbers::pi) / 2;

/// `(x' weights, x' diag(curvature) x)`, added to `total`.
void add_derivatives(const Matrix& x, std::span<const double> weights, std::span<const double> curvature,
                     Derivatives& total) {
  const Shards shards(x.rows(), shard_rows);
  std::vector<Matrix> scores(shards.size());
  std::vector<Matrix> grams(shards.size());
  parallel_for(shards.size(), [&](std::size_t shard) {
    scores[shard] = Matrix(1, x.cols());
    grams[shard] = Matrix(x.cols(), x.cols());
    for (std::size_t begin = shards[shard].begin; begin < shards[shard].end; begin += block_rows) {
      const RowBlock block = x.block(begin, std::min(shards[shard].end, begin + block_rows));
      add_weighted_rows(block, &weights[begin], scores[shard].row(0).data());
      add_weighted_gram(block, &curvature[begin], grams[shard]);
    }
  });
  const Matrix score = sum_of(std::move(scores));
  for (std::size_t j = 0; j < x.cols(); ++j) total.score[j] += score(0, j);
  total.information += sum_of(std::move(grams));
}

}  // namespace

SplineDesign::SplineDesign(const SplineData& data, std::span<const double> knots, const Matrix& x)
    : values(Matrix::unfilled(data.size(), knots.size() + x.cols() + data.varying.size())),
      slopes(data.slope_row.size(), values.cols()),
      reach(values.stride()) {
  const std::size_t first_varying = knots.size() + x.cols();
  for (std::size_t i = 0; i < data.size(); ++i) {
    const std::span<double> row = values.row(i);
    std::fill_n(row.end() - Matrix::padding, Matrix::padding, 0.0);
    spline_basis(knots, data.log_time[i], row);
    for (std::size_t j = 0; j < x.cols(); ++j) row[knots.size() + j] = x(i, j);
    for (std::size_t v = 0; v < data.varying.size(); ++v)
      row[first_varying + v] = x(i, data.varying[v]) * data.log_time[i];
    for (std::size_t j = 0; j < row.size(); ++j) reach[j] = std::max(reach[j], std::abs(row[j]));
  }
  reach.resize(values.cols());
  for (std::size_t i = 0; i < slopes.rows(); ++i) {
    spline_basis_slopes(knots, data.log_time[data.slope_row[i]], slopes.row(i));
    for (std::size_t v = 0; v < data.varying.size(); ++v)
      slopes(i, first_varying + v) = x(data.slope_row[i], data.varying[v]);
  }
}

SplineLikelihood::SplineLikelihood(const SplineData& data, const SplineDesign& design, Scale scale)
    : data_(data),
      design_(design),
      scale_(scale),
      gradient_(data.size()),
      curvature_(data.size()),
      slopes_(design.slopes.rows()) {}

double SplineLikelihood::evaluate_rows(IndexRange rows, const double* coefficients) {
  const std::size_t count = rows.size();
  std::array<double, block_rows> etas;     // NOLINT(*-member-init): written before they are read
  std::array<double, block_rows> powers;   // NOLINT(*-member-init)
  std::array<double, block_rows> hazards;  // NOLINT(*-member-init)
  multiply_rows(design_.values.block(rows.begin, rows.end), coefficients, etas.data());
  if (scale_ != Scale::normal) {
    std::copy_n(etas.begin(), count, powers.begin());
    exp_in_place(std::span(powers).first(count));
  }
  if (scale_ == Scale::odds) {
    for (std::size_t i = 0; i < count; ++i) hazards[i] = 1 + powers[i];
    log_in_place(std::span(hazards).first(count));
  }

  double loglik = 0;
  const auto add_terms = [&](auto terms) {
    for (std::size_t i = 0; i < count; ++i) {
      const std::size_t row = rows.begin + i;
      const auto [value, gradient, curvature] = terms(i, static_cast<double>(data_.died[row]));
      loglik += data_.weight[row] * value;
      gradient_[row] = data_.weight[row] * gradient;
      curvature_[row] = data_.weight[row] * curvature;
    }
  };
  if (scale_ == Scale::hazard) {
    add_terms([&](std::size_t i, double died) {
      return std::array{died * etas[i] - powers[i], died - powers[i], powers[i]};
    });
  } else if (scale_ == Scale::odds) {
    add_terms([&](std::size_t i, double died) {
      const double survival = 1 / (1 + powers[i]);
      const double rate = (1 + died) * powers[i] * survival;
      return std::array{died * etas[i] - (1 + died) * std::max(hazards[i], etas[i]), died - rate, rate * survival};
    });
  } else {
    add_terms([&](std::size_t i, double died) {
      const double log_density = -etas[i] * etas[i] / 2 - log_root_two_pi;
      if (died != 0) return std::array{log_density, -etas[i], 1.0};
      const double hazard = normal_cumulative_hazard(etas[i]);
      const double rate = std::exp(log_density + hazard);
      return std::array{-hazard, -rate, rate * (rate - etas[i])};
    });
  }
  return loglik;
}

double SplineLikelihood::evaluate(std::span<const double> coefficients) {
  std::vector<double> padded(design_.values.stride());
  std::ranges::copy(coefficients, padded.begin());
  multiply_rows(design_.slopes.block(), padded.data(), slopes_.data());
  if (!std::ranges::all_of(slopes_, [](double slope) { return slope > 0; })) return -infinity;
  std::vector<double> logs = slopes_;
  log_in_place(logs);
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] -= data_.log_time[data_.slope_row[i]];

  return dot(logs, data_.slope_weight) + ordered_sum(Shards(data_.size(), shard_rows), [&](IndexRange rows) {
           double sum = 0;
           for (std::size_t begin = rows.begin; begin < rows.end; begin += block_rows) {
             sum += evaluate_rows({begin, std::min(rows.end, begin + block_rows)}, padded.data());
           }
           return sum;
         });
}

Derivatives SplineLikelihood::derivatives_with(std::span<const double> curvature) const {
  const std::size_t size = design_.values.cols();
  Derivatives total{std::vector<double>(size), Matrix(size, size)};
  add_derivatives(design_.values, gradient_, curvature, total);
  std::vector<double> over_slope(slopes_.size());
  std::vector<double> over_square(slopes_.size());
  std::ranges::transform(data_.slope_weight, slopes_, over_slope.begin(), std::divides());
  std::ranges::transform(over_slope, slopes_, over_square.begin(), std::divides());
  add_derivatives(design_.slopes, over_slope, over_square, total);
  mirror_lower_triangle(total.information);
  return total;
}

Derivatives SplineLikelihood::derivatives() const { return derivatives_with(curvature_); }

Maximum SplineLikelihood::maximise(std::vector<double> start) {
  if (start.empty()) {
    std::array<double, 3> moments{};
    for (std::size_t i = 0; i < data_.size(); ++i) {
      const double weight = std::max(0.0, data_.weight[i]);
      moments = {moments[0] + weight, moments[1] + weight * data_.log_time[i],
                 moments[2] + weight * data_.log_time[i] * data_.log_time[i]};
    }
    const double mean = moments[1] / moments[0];
    const double slope = std::sqrt(error_variance(scale_) / std::max(0.25, moments[2] / moments[0] - mean * mean));
    start = {-mean * slope - 0.5, slope};
  }
  start.resize(design_.values.cols());

  // Late entries can make the surface a saddle far from the maximum. Leaving out their curvature there keeps each step
  // uphill, and `is_exact` keeps such a matrix from passing for the information.
  bool is_exact = true;
  const auto uphill_derivatives = [&] {
    Derivatives exact = derivatives();
    if (data_.entry_row.empty()) return exact;
    std::vector<double> concave(curvature_.size());
    std::ranges::transform(curvature_, concave.begin(), [](double value) { return std::max(0.0, value); });
    Derivatives cautious = derivatives_with(concave);
    is_exact = Cholesky(exact.information).rank() == Cholesky(cautious.information).rank();
    return is_exact ? exact : cautious;
  };
  Maximum maximum =
      prognosa::maximise({.value = [this](std::span<const double> coefficients) { return evaluate(coefficients); },
                          .derivatives = uphill_derivatives,
                          .reach = design_.reach},
                         std::move(start));
  if (!is_exact && maximum.stop == Stop::converged) maximum.stop = Stop::iteration_limit;
  return maximum;
}

Matrix SplineLikelihood::cluster_scores(const Outcomes& outcomes, std::span<const Row> cluster) const {
  Matrix scores(std::ranges::max(cluster) + 1, design_.values.cols());
  for (Row row = 0; row < outcomes.size(); ++row) {
    const auto add = [&](const Matrix& from, std::size_t index, double factor) {
      factor *= outcomes.weight_of(row);
      add_weighted_rows(from.block(index, index + 1), &factor, scores.row(cluster[row]).data());
    };
    const Row exit = data_.exit_row[row];
    add(design_.values, exit, gradient_[exit] / data_.weight[exit]);
    if (data_.died[exit] != 0) add(design_.slopes, data_.slope_of[exit], 1 / slopes_[data_.slope_of[exit]]);
    if (!outcomes.enters_late(row)) continue;
    const auto entry = static_cast<std::size_t>(data_.entry_row[row]);
    add(design_.values, entry, -gradient_[entry] / data_.weight[entry]);
  }
  return scores;
}

}  // namespace prognosa
