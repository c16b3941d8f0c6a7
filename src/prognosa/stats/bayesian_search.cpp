#include "prognosa/stats/bayesian_search.h"

#include <boost/random/normal_distribution.hpp>
#include <boost/random/uniform_01.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t random_probes = 8;
constexpr std::size_t candidates = 2000;

/// Standardised, with disasters and failures raised to a floor so that they do not set the scale.
std::vector<double> tamed_scores(std::span<const Probe> tried) {
  std::vector<double> known;
  for (const Probe& probe : tried) {
    if (!is_missing(probe.score)) known.push_back(probe.score);
  }
  sort_values(known);
  const double median = quantile(known, 0.5);
  const double floor = std::max(known.front(), median - 3 * (known.back() - median));
  std::vector<double> scores;
  for (const Probe& probe : tried) scores.push_back(std::fmax(probe.score, floor));
  const auto count = static_cast<double>(scores.size());
  const double mean = std::reduce(scores.begin(), scores.end()) / count;
  for (double& score : scores) score -= mean;
  const double sd = std::sqrt(dot(scores, scores) / count);
  for (double& score : scores) score = sd > 0 ? score / sd : 0;
  return scores;
}

class GaussianProcess {
 public:
  /// `logs` are those of a length for each axis, then of the noise's variance.
  GaussianProcess(std::span<const Probe> tried, std::span<const double> scores, std::vector<double> logs)
      : tried_(tried), logs_(std::move(logs)), steepness_(inverse_lengths(logs_)), factors_(covariance()) {
    // The level is the generalised mean, or a cluster of good trials would make everywhere else look good.
    const std::vector<double> of_ones = factors_.solve(std::vector(scores.size(), 1.0));
    level_ = dot(of_ones, scores) / std::reduce(of_ones.begin(), of_ones.end());
    std::vector<double> residuals(scores.begin(), scores.end());
    for (double& residual : residuals) residual -= level_;
    weights_ = factors_.solve(residuals);
    deviance_ = dot(weights_, residuals) + factors_.log_determinant();
    for (std::size_t i = 0; i < logs_.size(); ++i)
      deviance_ += std::pow((logs_[i] - usual_log(i, logs_.size())) / (i + 1 < logs_.size() ? 1 : 1.5), 2);
  }

  /// The most probable lengths and noise, under log-normal priors, by a search along each in turn.
  static GaussianProcess fit(std::span<const Probe> tried, std::span<const double> scores) {
    std::vector<double> logs(tried.front().point.size() + 1);
    for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = usual_log(i, logs.size());
    GaussianProcess best(tried, scores, logs);
    for (const double step : {1.0, 1.0, 0.5, 0.5, 0.25}) {
      for (std::size_t move = 0; move < 2 * logs.size(); ++move) {
        logs = best.logs_;
        logs[move / 2] += move % 2 == 0 ? step : -step;
        if (GaussianProcess other(tried, scores, logs); other.deviance_ < best.deviance_) best = std::move(other);
      }
    }
    return best;
  }

  double mean_at(std::span<const double> point) const { return level_ + dot(weights_, correlations(point)); }

  double expected_improvement(std::span<const double> point, double best) const {
    const std::vector<double> with_tried = correlations(point);
    const double sd = std::sqrt(std::max(1e-12, 1 - dot(with_tried, factors_.solve(with_tried))));
    const double z = (level_ + dot(weights_, with_tried) - best) / sd;
    return sd * (z * std::erfc(-z / std::numbers::sqrt2) / 2 + std::exp(-z * z / 2) / std::sqrt(2 * std::numbers::pi));
  }

 private:
  static double usual_log(std::size_t i, std::size_t count) { return i + 1 < count ? -0.3 : -2.5; }

  static std::vector<double> inverse_lengths(std::vector<double> logs) {
    logs.pop_back();
    for (double& value : logs) value = std::sqrt(5.0) * std::exp(-value);
    return logs;
  }

  std::vector<double> correlations(std::span<const double> point) const {
    std::vector<double> values;
    for (const Probe& probe : tried_) {
      double squares = 0;
      for (std::size_t i = 0; i < point.size(); ++i)
        squares += std::pow((point[i] - probe.point[i]) * steepness_[i], 2);
      values.push_back((1 + std::sqrt(squares) + squares / 3) * std::exp(-std::sqrt(squares)));
    }
    return values;
  }

  Matrix covariance() const {
    Matrix matrix(tried_.size(), tried_.size());
    for (std::size_t i = 0; i < tried_.size(); ++i) {
      std::ranges::copy(correlations(tried_[i].point), matrix.row(i).begin());
      matrix(i, i) += std::exp(logs_.back());
    }
    return matrix;
  }

  std::span<const Probe> tried_;
  std::vector<double> logs_;
  std::vector<double> steepness_;
  Cholesky factors_;
  std::vector<double> weights_;
  double level_ = 0;
  double deviance_ = 0;
};

}  // namespace

std::vector<double> propose_point(std::span<const Probe> tried, const std::function<void(std::vector<double>&)>& snap,
                                  Random random) {
  const auto draw = [&](const std::vector<double>* near) {
    std::vector<double> point(tried.front().point.size());
    for (std::size_t i = 0; i < point.size(); ++i) {
      point[i] = near == nullptr
                     ? random.draw(boost::random::uniform_01())
                     : std::clamp((*near)[i] + 0.15 * random.draw(boost::random::normal_distribution()), 0.0, 1.0);
    }
    snap(point);
    return point;
  };
  std::vector<double> chosen = draw(nullptr);
  if (tried.size() < random_probes) return chosen;

  const GaussianProcess process = GaussianProcess::fit(tried, tamed_scores(tried));
  std::vector<double> means;
  for (const Probe& probe : tried) means.push_back(process.mean_at(probe.point));
  const std::vector<Row> order = sorted_order(means);
  double most = -infinity;
  for (std::size_t c = 0; c < candidates; ++c) {
    // Three in four are near one of the three best.
    std::vector<double> point = draw(c % 4 == 0 ? nullptr : &tried[order[order.size() - c % 4]].point);
    const double improvement = process.expected_improvement(point, means[order.back()]);
    if (improvement <= most || std::ranges::count(tried, point, &Probe::point) > 0) continue;
    most = improvement;
    chosen = std::move(point);
  }
  return chosen;
}

}  // namespace prognosa
