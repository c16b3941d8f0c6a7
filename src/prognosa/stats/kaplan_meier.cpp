#include "prognosa/stats/kaplan_meier.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/distributions.h"

namespace prognosa {
namespace {

SurvivalEstimate estimate_of(const KaplanMeier::Step& step) {
  return {step.survival, step.survival > 0 ? std::sqrt(step.greenwood) : missing};
}

template <class Curve>
double time_at_half(const KaplanMeier& km, Curve curve) {
  constexpr double rounding = 1.5e-8;
  const auto first_below = [&](double level) {
    return std::ranges::find_if(km.steps,
                                [&](const KaplanMeier::Step& step) { return curve(estimate_of(step)) < level; });
  };
  const auto reaches = first_below(0.5 + rounding);
  const auto passes = first_below(0.5 - rounding);
  if (reaches == km.steps.end()) return missing;
  return (reaches->time + (passes == km.steps.end() ? km.last_time : passes->time)) / 2;
}

}  // namespace

double SurvivalEstimate::lower() const { return survival * std::exp(-z95 * log_se); }

double SurvivalEstimate::upper() const { return std::min(survival * std::exp(z95 * log_se), 1.0); }

RiskCounter::RiskCounter(const Outcomes& outcomes, std::span<const Row> rows) : outcomes_(outcomes), remaining_(rows) {
  for (const Row row : outcomes.entry.empty() ? rows.first(0) : rows) {
    if (outcomes.enters_late(row)) waiting_.push_back(outcomes.entry[row]);
  }
  std::ranges::sort(waiting_, std::greater());
}

double RiskCounter::at(double time) {
  while (!remaining_.empty() && outcomes_.time[remaining_.front()] < time) remaining_ = remaining_.subspan(1);
  while (!waiting_.empty() && waiting_.back() < time) waiting_.pop_back();
  return static_cast<double>(remaining_.size() - waiting_.size());
}

KaplanMeier::KaplanMeier(const Outcomes& outcomes, std::span<const Row> rows) {
  RiskCounter counter(outcomes, rows);
  Step step{.survival = 1, .greenwood = 0};
  for (std::size_t begin = 0, end = 0; begin < rows.size(); begin = end) {
    last_time = step.time = outcomes.time[rows[begin]];
    step.deaths = 0;
    for (; end < rows.size() && outcomes.time[rows[end]] == step.time; ++end) step.deaths += outcomes.died[rows[end]];
    if (step.deaths == 0) continue;
    step.at_risk = counter.at(step.time);
    step.survival *= 1 - step.deaths / step.at_risk;
    step.greenwood += step.deaths / step.at_risk / (step.at_risk - step.deaths);
    steps.push_back(step);
  }
}

std::size_t KaplanMeier::steps_by(double time) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(steps, time, {}, &Step::time) - steps.begin());
}

SurvivalEstimate KaplanMeier::at(double time) const {
  const std::size_t taken = steps_by(time);
  if (time > last_time && survival_after(taken) > 0) return {};
  return taken == 0 ? SurvivalEstimate{1, 0} : estimate_of(steps[taken - 1]);
}

MedianEstimate KaplanMeier::median() const {
  return {time_at_half(*this, [](const SurvivalEstimate& e) { return e.survival; }),
          time_at_half(*this, [](const SurvivalEstimate& e) { return e.lower(); }),
          time_at_half(*this, [](const SurvivalEstimate& e) { return e.upper(); })};
}

// Klein and Moeschberger (2003), section 4.5: the variance sums Greenwood's terms times the square of the area left.
MeanEstimate KaplanMeier::restricted_mean(double horizon) const {
  if (is_missing(at(horizon).survival)) return {};
  double area = 0;
  double variance = 0;
  double until = horizon;
  for (std::size_t k = steps_by(horizon); k-- > 0;) {
    const Step& step = steps[k];
    area += step.survival * (std::exchange(until, step.time) - step.time);
    if (step.deaths < step.at_risk) variance += area * area * step.deaths / step.at_risk / (step.at_risk - step.deaths);
  }
  return {area + until, std::sqrt(variance)};
}

double KaplanMeier::clustered_log_se(const Outcomes& outcomes, std::span<const Row> rows, double time,
                                     std::span<const Row> cluster) const {
  // A row moves log survival by the sum over steps of (its expected deaths - its deaths) / survivors.
  boost::unordered_flat_map<Row, double> influence;
  std::size_t taken = 0;
  for (const Row row : rows) {
    while (taken < steps.size() && steps[taken].time <= std::min(time, outcomes.time[row])) ++taken;
    if (taken == 0) continue;
    const Step& last = steps[taken - 1];
    const bool died = outcomes.died[row] != 0 && outcomes.time[row] <= time;
    influence[cluster[row]] += last.greenwood - (died ? 1 / (last.at_risk - last.deaths) : 0);
  }
  double variance = 0;
  for (const auto& [patient, shift] : influence) variance += shift * shift;
  return std::sqrt(variance);
}

}  // namespace prognosa
