#include "prognosa/stats/logistic_likelihood.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "prognosa/base/parallel.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/horizon_metrics.h"

namespace prognosa {
namespace {

constexpr std::size_t block_rows = 512;
constexpr std::size_t least_per_shard = 8192;

}  // namespace

BinaryOutcomes BinaryOutcomes::at_horizon(const Outcomes& outcomes, double horizon) {
  const std::vector<Row> order = order_by_time(outcomes);
  const Outcomes sorted = take(outcomes, order);
  const HorizonSample sample(sorted, horizon);
  const std::vector<double> weights = kaplan_meier_weights(sample);
  BinaryOutcomes binary{std::vector<std::uint8_t>(order.size()), std::vector<double>(order.size())};
  for (std::size_t i = 0; i < order.size(); ++i) {
    binary.happened[order[i]] = sample.died(i) ? 1 : 0;
    binary.weight[order[i]] = weights[i];
  }
  return binary;
}

BinaryOutcomes BinaryOutcomes::at_horizon_by_start(const Outcomes& outcomes, std::span<const double> start,
                                                   double horizon) {
  constexpr double most_spans = 200;
  const double width = std::max(horizon / 4, std::ranges::max(start) / most_spans);
  std::vector<std::vector<Row>> spans(static_cast<std::size_t>(most_spans) + 1);
  for (Row row = 0; row < start.size(); ++row) spans[static_cast<std::size_t>(start[row] / width)].push_back(row);
  BinaryOutcomes binary{std::vector<std::uint8_t>(start.size()), std::vector<double>(start.size())};
  parallel_for(spans.size(), [&](std::size_t s) {
    const std::vector<Row>& rows = spans[s];
    if (rows.empty()) return;
    const BinaryOutcomes own = at_horizon(take(outcomes, rows), horizon);
    if (own.count(false) == 0 && own.count(true) < rows.size()) return;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      binary.happened[rows[i]] = own.happened[i];
      binary.weight[rows[i]] = own.weight[i];
    }
  });
  return binary;
}

std::size_t BinaryOutcomes::count(bool happening) const {
  return rows_where(weight.size(), [&](Row row) { return weight[row] > 0 && (happened[row] != 0) == happening; })
      .size();
}

Matrix with_intercept(const Matrix& x) {
  Matrix widened(x.rows(), x.cols() + 1);
  for (std::size_t row = 0; row < x.rows(); ++row) {
    widened(row, 0) = 1;
    std::ranges::copy(x.row(row).first(x.cols()), widened.row(row).begin() + 1);
  }
  return widened;
}

LogisticLikelihood::LogisticLikelihood(const Matrix& x, const BinaryOutcomes& outcomes, double ridge,
                                       std::span<const double> offset)
    : x_(x),
      outcomes_(outcomes),
      ridge_(ridge),
      offset_(offset),
      coefficients_(x.stride()),
      residual_(x.rows()),
      variance_(x.rows()) {}

double LogisticLikelihood::evaluate_block(IndexRange rows) {
  std::array<double, block_rows> eta;
  std::array<double, block_rows> tail;  // exp(-|eta|), which cannot overflow
  const std::span<double> tails(tail.data(), rows.size());
  multiply_rows(x_.block(rows.begin, rows.end), coefficients_.data(), eta.data());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    eta[i] += offset_.empty() ? 0 : offset_[rows.begin + i];
    tail[i] = -std::abs(eta[i]);
  }
  exp_in_place(tails);
  double loglik = 0;
  for (std::size_t i = 0, row = rows.begin; row < rows.end; ++i, ++row) {
    const double weight = outcomes_.weight[row];
    const double sign = 2.0 * outcomes_.happened[row] - 1;
    const double likelier = 1 / (1 + tail[i]);
    const double other_class = sign * eta[i] > 0 ? tail[i] * likelier : likelier;
    residual_[row] = weight * sign * other_class;
    variance_[row] = weight * tail[i] * likelier * likelier;
    loglik += weight * std::min(0.0, sign * eta[i]);
    tail[i] += 1;
  }
  log_in_place(tails);
  return loglik - dot(tails, std::span(outcomes_.weight).subspan(rows.begin));
}

double LogisticLikelihood::evaluate(std::span<const double> coefficients) {
  std::ranges::copy(coefficients, coefficients_.begin());
  const double loglik = ordered_sum(Shards(x_.rows(), least_per_shard), [&](IndexRange rows) {
    double sum = 0;
    for (std::size_t begin = rows.begin; begin < rows.end; begin += block_rows)
      sum += evaluate_block({begin, std::min(rows.end, begin + block_rows)});
    return sum;
  });
  return loglik - ridge_ / 2 * dot(coefficients.subspan(1), coefficients.subspan(1));
}

std::vector<double> LogisticLikelihood::score() const {
  const Shards shards(x_.rows(), least_per_shard);
  std::vector<Matrix> parts(shards.size(), Matrix(1, x_.cols()));
  parallel_for(shards.size(), [&](std::size_t s) {
    add_weighted_rows(x_.block(shards[s].begin, shards[s].end), residual_.data() + shards[s].begin,
                      parts[s].row(0).data());
  });
  const Matrix sum = sum_of(std::move(parts));
  std::vector<double> score(x_.cols());
  for (std::size_t j = 0; j < score.size(); ++j) score[j] = sum(0, j) - (j == 0 ? 0 : ridge_ * coefficients_[j]);
  return score;
}

Derivatives LogisticLikelihood::derivatives() const {
  Derivatives derivatives{score(), cross_product(x_, variance_)};
  for (std::size_t j = 1; j < x_.cols(); ++j) derivatives.information(j, j) += ridge_;
  return derivatives;
}

Matrix LogisticLikelihood::cluster_scores(std::span<const Row> cluster) const {
  Matrix scores(std::ranges::max(cluster) + 1, x_.cols());
  for (std::size_t row = 0; row < x_.rows(); ++row) {
    for (std::size_t j = 0; j < x_.cols(); ++j) scores(cluster[row], j) += residual_[row] * x_(row, j);
  }
  return scores;
}

double BinaryOutcomes::log_odds() const {
  std::array<double, 2> totals{};
  for (std::size_t row = 0; row < weight.size(); ++row) totals[happened[row]] += weight[row];
  return std::log(totals[1] / totals[0]);
}

std::vector<double> LogisticLikelihood::null_coefficients() const {
  const std::vector<double>& weight = outcomes_.weight;
  std::vector<double> coefficients(x_.cols());
  coefficients[0] =
      outcomes_.log_odds() - (offset_.empty() ? 0 : dot(offset_, weight) / std::reduce(weight.begin(), weight.end()));
  return coefficients;
}

Maximum LogisticLikelihood::maximise(std::vector<double> start) {
  if (start.empty()) start = null_coefficients();
  Objective objective{[this](std::span<const double> coefficients) { return evaluate(coefficients); },
                      [this] { return derivatives(); }, std::vector<double>(x_.cols()), std::vector<double>(x_.cols())};
  // The intercept's reach stays 0, so that a runaway is always blamed on a term. A ridge lets none run away.
  for (std::size_t row = 0; row < x_.rows() && ridge_ == 0; ++row) {
    for (std::size_t j = 1; j < x_.cols() && outcomes_.weight[row] > 0; ++j)
      objective.reach[j] = std::max(objective.reach[j], std::abs(x_(row, j)));
  }
  return prognosa::maximise(objective, std::move(start));
}

}  // namespace prognosa
