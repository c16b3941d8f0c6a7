#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/models/network/losses.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

/// A loss on how many intervals each row outlived, and whether it died in the next.
class IntervalLoss : public NetworkLoss {
 public:
  /// A row that is censored in the second half of an interval counts as outliving it. Dropping every part interval, as
  /// pycox does, would keep their deaths alone, and overstate the risks.
  IntervalLoss(const Outcomes& outcomes, const Intervals& intervals) : died_(outcomes.died), count_(intervals.size()) {
    for (std::size_t row = 0; row < outcomes.size(); ++row) {
      const std::size_t k = intervals.of(outcomes.time[row]);
      const bool is_mostly_lived =
          died_[row] == 0 && outcomes.time[row] >= std::midpoint(intervals.start(k), intervals.ends[k]);
      outlived_.push_back(k + (is_mostly_lived ? 1 : 0));
    }
  }

 protected:
  /// In each interval, with a half added to both sides.
  std::vector<double> odds_of_death() const {
    std::vector<double> deaths(count_, 0.5);
    std::vector<double> ended(count_ + 1);
    for (std::size_t row = 0; row < died_.size(); ++row) {
      ended[outlived_[row]] += 1;
      if (died_[row] != 0) deaths[outlived_[row]] += 1;
    }
    double living = 0.5;
    for (std::size_t k = count_; k-- > 0;) deaths[k] /= living += ended[k + 1];
    return deaths;
  }

  const std::vector<std::uint8_t>& died_;
  std::size_t count_;
  std::vector<std::size_t> outlived_;
};

class NnetSurvivalLoss final : public IntervalLoss {
 public:
  using IntervalLoss::IntervalLoss;

  std::vector<double> start() const override {
    std::vector<double> odds = odds_of_death();
    log_in_place(odds);
    return odds;
  }

  double evaluate(std::span<const Example> batch, Matrix& outputs) const override {
    // The odds against what happened, in each interval that a row entered.
    std::vector<double> odds;
    odds.reserve(batch.size() * count_);
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Row row = batch[i].row;
      odds.insert(odds.end(), &outputs(i, 0), &outputs(i, 0) + outlived_[row]);
      if (died_[row] != 0) odds.push_back(-outputs(i, outlived_[row]));
    }
    exp_in_place(odds);
    const double share = 1 / static_cast<double>(batch.size());
    std::vector<double> slopes(odds.size());
    for (std::size_t k = 0; k < odds.size(); ++k) {
      slopes[k] = share * odds[k] / (1 + odds[k]);
      odds[k] += 1;
    }
    outputs.clear();
    const double* slope = slopes.data();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Row row = batch[i].row;
      std::copy_n(std::exchange(slope, slope + outlived_[row]), outlived_[row], &outputs(i, 0));
      if (died_[row] != 0) outputs(i, outlived_[row]) = -*slope++;
    }
    log_in_place(odds);
    return share * std::reduce(odds.begin(), odds.end());
  }
};

class DeepHitLoss final : public IntervalLoss {
 public:
  DeepHitLoss(const Outcomes& outcomes, const Intervals& intervals, double alpha, double sigma)
      : IntervalLoss(outcomes, intervals), alpha_(alpha), sigma_(sigma) {}

  std::vector<double> start() const override {
    std::vector<double> ratios = odds_of_death();
    double later = 1;  // the chance of outliving an interval, over that of outliving them all
    for (std::size_t k = count_; k-- > 0;) later += ratios[k] *= later;
    log_in_place(ratios);
    return ratios;
  }

  double evaluate(std::span<const Example> batch, Matrix& outputs) const override {
    const std::vector<double> beyond = to_deephit_chances(outputs);
    const Ranking ranking = rank(batch, outputs);
    const double share = 1 / static_cast<double>(batch.size());
    const double pair_weight = (1 - alpha_) * share * share;
    std::vector<double> likelihoods(batch.size());
    std::vector<double> slopes(count_);  // of the ranking loss in each interval's chance
    const double* term = ranking.terms.data();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const std::size_t outlived = outlived_[batch[i].row];
      const bool died = died_[batch[i].row] != 0;
      double* chances = &outputs(i, 0);
      likelihoods[i] = died ? chances[outlived] : std::accumulate(chances + outlived, chances + count_, beyond[i]);

      double slope = died ? -term[outlived] * ranking.of_living[outlived] : 0;
      const std::size_t ranked = outlived + (died ? 1 : 0);
      double mean_slope = 0;
      for (std::size_t k = ranked; k-- > 0;) {
        if (k < outlived) slope += term[k] * ranking.of_deaths[k];
        slopes[k] = slope * (pair_weight / sigma_);
        mean_slope += slopes[k] * chances[k];
      }
      term += ranked;
      const double pull = alpha_ * share / likelihoods[i];
      const double common = alpha_ * share - mean_slope;
      for (std::size_t k = 0; k < ranked; ++k) chances[k] *= common + slopes[k] - (k == outlived ? pull : 0);
      for (std::size_t k = ranked; k < count_; ++k) chances[k] *= common - (died ? 0 : pull);
    }
    log_in_place(likelihoods);
    return pair_weight * std::transform_reduce(ranking.of_deaths.begin(), ranking.of_deaths.end(),
                                               ranking.of_living.begin(), 0.0) -
           alpha_ * share * std::reduce(likelihoods.begin(), likelihoods.end());
  }

 private:
  /// A death in interval `k` and a row that outlives it cost `exp((F_living(k) - F_dead(k)) / sigma)`, for the risks
  /// `F`. That is a product, so all pairs need only two sums for each interval.
  struct Ranking {
    std::vector<double> terms;  ///< Each row's factor in each interval that it entered.
    std::vector<double> of_deaths;
    std::vector<double> of_living;
  };

  Ranking rank(std::span<const Example> batch, const Matrix& chances) const {
    Ranking ranking{std::vector<double>(batch.size() * count_), std::vector<double>(count_),
                    std::vector<double>(count_)};
    const double sharpness = 1 / sigma_;
    double* out = ranking.terms.data();
    for (std::size_t i = 0; i < batch.size(); ++i) {
      const Row row = batch[i].row;
      double risk = 0;
      for (std::size_t k = 0; k < outlived_[row]; ++k) *out++ = sharpness * (risk += chances(i, k));
      if (died_[row] != 0) *out++ = -sharpness * (risk + chances(i, outlived_[row]));
    }
    exp_in_place({ranking.terms.data(), out});
    const double* term = ranking.terms.data();
    for (const Example& example : batch) {
      for (std::size_t k = 0; k < outlived_[example.row]; ++k) ranking.of_living[k] += *term++;
      if (died_[example.row] != 0) ranking.of_deaths[outlived_[example.row]] += *term++;
    }
    return ranking;
  }

  double alpha_;
  double sigma_;
};

}  // namespace

std::vector<double> to_deephit_chances(Matrix& outputs) {
  // The last output is fixed at 0, so bounded ones cannot overflow.
  constexpr double bound = 300;
  const std::span<double> all(outputs.row(0).data(), outputs.rows() * outputs.stride());
  for (double& value : all) value = std::clamp(value, -bound, bound);
  exp_in_place(all);
  std::vector<double> beyond(outputs.rows());
  for (std::size_t row = 0; row < outputs.rows(); ++row) {
    const std::span<double> chances = outputs.row(row).first(outputs.cols());
    const double share = beyond[row] = 1 / std::reduce(chances.begin(), chances.end(), 1.0);
    for (double& chance : chances) chance *= share;
    std::ranges::fill(outputs.row(row).subspan(outputs.cols()), 0.0);
  }
  return beyond;
}

std::unique_ptr<NetworkLoss> nnet_survival_loss(const Outcomes& outcomes, const Intervals& intervals) {
  return std::make_unique<NnetSurvivalLoss>(outcomes, intervals);
}

std::unique_ptr<NetworkLoss> deephit_loss(const Outcomes& outcomes, const Intervals& intervals, double alpha,
                                          double sigma) {
  return std::make_unique<DeepHitLoss>(outcomes, intervals, alpha, sigma);
}

}  // namespace prognosa
