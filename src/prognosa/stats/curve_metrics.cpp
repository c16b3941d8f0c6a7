#include "prognosa/stats/curve_metrics.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "prognosa/base/parallel.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/kaplan_meier.h"

namespace prognosa {
namespace {

constexpr std::size_t most_times = 5000;
constexpr std::size_t block_rows = 256;

/// The deaths at each time, set against every row that was followed to it.
class PairCounter {
 public:
  PairCounter(const Outcomes& outcomes, const CurveSource& curves)
      : outcomes_(outcomes),
        curves_(curves),
        rows_(all_rows(outcomes.size())),
        scores_(outcomes.size()),
        pairs_(outcomes.size()) {
    find_times();
  }

  CurveMetric run() {
    // A shard of times shares its deaths with no other, so only the living rows' scores need adding up.
    const Shards shards(times_.size(), 32);
    std::vector<std::vector<double>> of_living(shards.size());
    parallel_for(shards.size(), [&](std::size_t s) { of_living[s] = score_times(shards[s]); });
    for (const std::vector<double>& part : of_living) {
      const auto own = std::span(scores_).last(part.size());
      std::ranges::transform(part, own, own.begin(), std::plus());
    }
    count_pairs();
    const double pairs = std::reduce(pairs_.begin(), pairs_.end());  // each is counted by both its rows
    CurveMetric metric{std::reduce(scores_.begin(), scores_.end()) / pairs};
    for (std::size_t row = 0; row < scores_.size(); ++row)
      metric.influence.push_back(2 * (scores_[row] - metric.value * pairs_[row]) / pairs);
    return metric;
  }

 private:
  struct Time {
    std::vector<Row> deaths;
    std::size_t first_tied;  ///< The rows from here to `first_later` are its deaths, or censored then.
    std::size_t first_later;
  };

  void find_times() {
    const std::vector<Row> deaths = rows_where(outcomes_.size(), [&](Row row) { return outcomes_.died[row] != 0; });
    std::vector<double> distinct = take(outcomes_.time, deaths);
    distinct.erase(std::ranges::unique(distinct).begin(), distinct.end());
    const Shards groups(distinct.size(), 1, most_times);
    auto next = deaths.begin();
    for (std::size_t g = 0; g < groups.size() && !distinct.empty(); ++g) {
      const double day = days_.emplace_back(distinct[groups[g].end - 1]);
      const auto [first, last] = std::ranges::equal_range(outcomes_.time, day);
      Time& time = times_.emplace_back(Time{{},
                                            static_cast<std::size_t>(first - outcomes_.time.begin()),
                                            static_cast<std::size_t>(last - outcomes_.time.begin())});
      for (; next != deaths.end() && outcomes_.time[*next] <= day; ++next) time.deaths.push_back(*next);
    }
  }

  /// One time's deaths in rising order of hazard, with the weight of the living that falls at each place.
  struct Tally {
    std::vector<Row> order;
    std::vector<double> hazards;
    std::vector<double> weights;
  };

  Tally start_tally(std::size_t t) const {
    std::vector<double> hazards(times_[t].deaths.size());
    curves_(times_[t].deaths, std::span(&days_[t], 1), hazards.data());
    const std::vector<Row> order = sorted_order(hazards);
    return {take(times_[t].deaths, order), take(hazards, order), std::vector<double>(order.size() + 1)};
  }

  /// A living row ties with the deaths from `below` to `up_to`, and is rightly under the rest.
  static double add_living(double hazard, double weight, Tally& tally) {
    const std::size_t count = tally.hazards.size();
    const std::size_t up_to = count_at_most(tally.hazards, hazard);
    std::size_t below = up_to;
    if (up_to > 0 && tally.hazards[up_to - 1] == hazard)
      below = static_cast<std::size_t>(std::ranges::lower_bound(tally.hazards, hazard) - tally.hazards.begin());
    tally.weights[below] += weight / 2;
    tally.weights[up_to] += weight / 2;
    return weight * (static_cast<double>(count) - static_cast<double>(below + up_to) / 2);
  }

  /// Sets the deaths' scores, and gives those of the rows from the first tied onwards.
  std::vector<double> score_times(IndexRange times) {
    if (times.size() == 0) return {};
    std::vector<Tally> tallies;
    for (std::size_t t = times.begin; t < times.end; ++t) tallies.push_back(start_tally(t));
    const std::size_t first = times_[times.begin].first_tied;
    std::vector<double> of_living(rows_.size() - first);
    std::vector<double> hazards(block_rows * times.size());
    for (std::size_t begin = first; begin < rows_.size(); begin += block_rows) {
      const std::size_t end = std::min(rows_.size(), begin + block_rows);
      curves_(std::span(rows_).subspan(begin, end - begin), std::span(days_).subspan(times.begin, times.size()),
              hazards.data());
      for (std::size_t k = 0; k < times.size(); ++k) {
        const Time& time = times_[times.begin + k];
        for (std::size_t row = std::max(begin, time.first_tied); row < end; ++row) {
          if (row < time.first_later && outcomes_.died[row] != 0) continue;
          of_living[row - first] +=
              add_living(hazards[(row - begin) * times.size() + k], row < time.first_later ? 2 : 1, tallies[k]);
        }
      }
    }
    for (const Tally& tally : tallies) score_deaths(tally);
    return of_living;
  }

  /// Two deaths at one time are two pairs, which score 1 each if their survival is equal, and else a half.
  void score_deaths(const Tally& tally) {
    double living_under = 0;
    for (std::size_t i = 0; i < tally.order.size(); ++i) {
      living_under += tally.weights[i];
      const std::size_t equal = std::ranges::equal_range(tally.hazards, tally.hazards[i]).size();
      scores_[tally.order[i]] = living_under + static_cast<double>(tally.order.size() + equal - 2);
    }
  }

  void count_pairs() {
    std::vector<double> more_deaths(rows_.size() + 1);
    for (const Time& time : times_) {
      const auto deaths = static_cast<double>(time.deaths.size());
      double tied = deaths - 1;
      for (std::size_t row = time.first_tied; row < time.first_later; ++row) {
        if (outcomes_.died[row] != 0) continue;
        pairs_[row] += 2 * deaths;
        tied += 1;
      }
      for (const Row row : time.deaths) pairs_[row] += 2 * tied + static_cast<double>(rows_.size() - time.first_later);
      more_deaths[time.first_later] += deaths;
    }
    double earlier_deaths = 0;
    for (std::size_t row = 0; row < rows_.size(); ++row) pairs_[row] += earlier_deaths += more_deaths[row];
  }

  const Outcomes& outcomes_;
  const CurveSource& curves_;
  std::vector<Row> rows_;
  std::vector<double> days_;
  std::vector<Time> times_;
  std::vector<double> scores_;  ///< By row, over the pairs that it is in, like the next.
  std::vector<double> pairs_;
};

constexpr std::size_t brier_times = 100;

/// They sum to 1. An odd number of steps leaves one over, which takes Cartwright's (2017) rule, as in SciPy.
std::array<double, brier_times> simpson_weights() {
  std::array<double, brier_times> weights{};
  for (std::size_t i = 0; i + 3 < brier_times; i += 2) {
    weights[i] += 1.0 / 3;
    weights[i + 1] += 4.0 / 3;
    weights[i + 2] += 1.0 / 3;
  }
  weights[brier_times - 3] -= 1.0 / 12;
  weights[brier_times - 2] += 8.0 / 12;
  weights[brier_times - 1] += 5.0 / 12;
  for (double& weight : weights) weight /= brier_times - 1;
  return weights;
}

/// Inverse chances of being uncensored, scaled to sum to 1 at each time.
struct BrierWeights {
  BrierWeights(const Outcomes& sorted, double last) : outcomes(sorted), of_death(sorted.size()) {
    Outcomes reversed{.time = sorted.time, .died = sorted.died};
    for (std::uint8_t& died : reversed.died) died = died == 0 ? 1 : 0;
    const KaplanMeier uncensored(reversed, all_rows(sorted.size()));
    for (std::size_t row = 0, steps = 0; row < sorted.size(); ++row) {
      while (steps < uncensored.steps.size() && uncensored.steps[steps].time < sorted.time[row]) ++steps;
      of_death[row] = sorted.died[row] / uncensored.survival_after(steps);
    }
    const double step = (last - sorted.time.front()) / (brier_times - 1);
    double dead = 0;
    for (std::size_t k = 0, row = 0; k < brier_times; ++k) {
      times[k] = k + 1 < brier_times ? static_cast<double>(k) * step + sorted.time.front() : last;
      for (; row < sorted.size() && sorted.time[row] <= times[k]; ++row) dead += of_death[row];
      of_living[k] = row == sorted.size() ? 0 : 1 / uncensored.survival_after(uncensored.steps_by(times[k]));
      shares[k] = 1 / (dead + of_living[k] * static_cast<double>(sorted.size() - row));
    }
  }

  bool is_alive(std::size_t row, std::size_t k) const { return outcomes.time[row] > times[k]; }
  double operator()(std::size_t row, std::size_t k) const {
    return shares[k] * (is_alive(row, k) ? of_living[k] : of_death[row]);
  }

  const Outcomes& outcomes;
  std::vector<double> of_death;
  std::array<double, brier_times> times{};
  std::array<double, brier_times> of_living{};
  std::array<double, brier_times> shares{};
};

}  // namespace

CurveMetric antolini_concordance(const Outcomes& outcomes, const CurveSource& curves) {
  return outcomes.deaths() == 0 ? CurveMetric() : PairCounter(outcomes, curves).run();
}

CurveMetric integrated_brier(const Outcomes& outcomes, const CurveSource& curves, double until) {
  if (outcomes.deaths() == 0) return {};
  const double last = std::min(until, outcomes.time.back());
  if (outcomes.time.front() >= last) return {};
  const BrierWeights weights(outcomes, last);
  const std::array<double, brier_times> simpson = simpson_weights();
  const std::vector<Row> rows = all_rows(outcomes.size());
  CurveMetric metric{0, std::vector<double>(rows.size())};
  const Shards shards(rows.size(), block_rows);
  std::vector<std::array<double, brier_times>> parts(shards.size());
  parallel_for(shards.size(), [&](std::size_t s) {
    for (std::size_t begin = shards[s].begin; begin < shards[s].end; begin += block_rows) {
      const std::span<const Row> block = std::span(rows).subspan(begin, std::min(block_rows, shards[s].end - begin));
      std::vector<double> risks(block.size() * brier_times);
      curves(block, weights.times, risks.data());
      complement_of_exp_in_place(risks);
      const double* risk = risks.data();
      for (const Row row : block) {
        for (std::size_t k = 0; k < brier_times; ++k) {
          const double error = *risk++ - (weights.is_alive(row, k) ? 0 : 1);
          const double part = simpson[k] * weights(row, k) * error * error;
          parts[s][k] += part;
          metric.influence[row] += part;
        }
      }
    }
  });
  for (const auto& part : std::span(parts).subspan(1))
    std::ranges::transform(part, parts[0], parts[0].begin(), std::plus());
  metric.value = std::reduce(parts[0].begin(), parts[0].end());
  for (const Row row : rows) {
    for (std::size_t k = 0; k < brier_times; ++k) metric.influence[row] -= weights(row, k) * parts[0][k];
  }
  return metric;
}

}  // namespace prognosa
