#include "prognosa/stats/baseline.h"

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

/// Stands for the infinite step where everybody at risk dies.
constexpr double certain_death = 1e15;

constexpr std::size_t least_in_a_mean = 10;

/// The `h` at which `sum over deaths of r / (1 - exp(-h r / weight))` is the risk set's total.
double product_limit_step(const PartialLikelihood& fitted, std::size_t k) {
  const RiskSets& sets = fitted.sets();
  const RiskSets::Step& step = sets.steps[k];
  const std::span<const double> risks = fitted.relative_risks().subspan(step.begin, step.deaths);
  const double total = 1 / fitted.step_sums()[k].inverse_total;
  if (std::reduce(risks.begin(), risks.end()) >= total * (1 - 1e-12)) return certain_death;
  // The sum is convex and falling, and Breslow's step is below the root, so Newton's method climbs straight to it.
  double hazard = step.weight / total;
  double change = infinity;
  while (change > 1e-13 * hazard) {
    double excess = -total;
    double slope = 0;
    for (Row i = 0; i < step.deaths; ++i) {
      const double rate = risks[i] / sets.weight_at(step.begin + i);
      const double dying = -std::expm1(-hazard * rate);
      excess += risks[i] / dying;
      slope += risks[i] * rate * (1 - dying) / (dying * dying);
    }
    change = excess / slope;
    hazard += change;
  }
  return hazard;
}

/// Calls `visit(stratum, step)` for each death time, in order.
template <class Visit>
void for_each_death_step(const RiskSets& sets, Visit visit) {
  for (const RiskSets::Block& block : sets.blocks) {
    for (std::size_t k = block.steps.begin; k < block.steps.end; ++k) {
      if (sets.steps[k].counted > 0) visit(block.stratum, k);
    }
  }
}

void add_variances(const PartialLikelihood& fitted, std::span<const Row> cluster, std::vector<Baseline>& baselines) {
  const RiskSets& sets = fitted.sets();
  ClusterSteps sums(cluster.empty() ? 0 : std::ranges::max(cluster) + 1);
  const auto gain = [&](std::size_t stratum, std::size_t k) {
    const PartialLikelihood::StepSums& step = fitted.step_sums()[k];
    if (cluster.empty()) return (step.uu + 2 * step.uv + step.vv) * step.inverse_total * step.inverse_total;
    double gained = 0;
    for (Row i = sets.steps[k].begin; i < sets.steps[k].begin + sets.steps[k].deaths; ++i)
      gained += sums.add(cluster[sets.row[i]], stratum, step.hazard * sets.weight_at(i) / sets.steps[k].weight);
    return gained;
  };
  set_variances(sets, gain, baselines);
}

/// Spans start short, since near-term risks lean on them, and grow with the deaths so far. Gives each step's span,
/// numbered through all the strata.
std::vector<std::size_t> cut_spans(const RiskSets& sets, std::vector<Baseline>& baselines) {
  std::vector<std::size_t> all(sets.strata);
  for_each_death_step(sets, [&](std::size_t stratum, std::size_t k) { all[stratum] += sets.steps[k].counted; });
  std::vector<std::size_t> span_of(sets.steps.size());
  std::size_t spans = 0;
  std::size_t so_far = 0;
  std::size_t before_span = 0;
  for_each_death_step(sets, [&](std::size_t stratum, std::size_t k) {
    std::vector<std::size_t>& ends = baselines[stratum].span_ends;
    if (ends.empty()) so_far = before_span = 0;
    const bool is_full = so_far - before_span >= std::max(least_in_a_mean, std::min(before_span, all[stratum] / 8));
    if (ends.empty() || (is_full && all[stratum] - so_far >= least_in_a_mean)) {
      ends.push_back(ends.empty() ? 0 : ends.back());
      before_span = so_far;
      ++spans;
    }
    ++ends.back();
    so_far += sets.steps[k].counted;
    span_of[k] = spans - 1;
  });
  return span_of;
}

/// By stratum, how many patients are followed to its first death. The count may stop at `least_in_a_mean`.
std::vector<std::size_t> patients_in_risk_sets(const RiskSets& sets, std::span<const Row> cluster) {
  std::vector<std::set<Row>> patients(sets.strata);

  for (const RiskSets::Block& block : sets.blocks) {
    std::set<Row>& seen = patients[block.stratum];
    for (std::size_t k = block.steps.begin; k < block.steps.end && seen.size() < least_in_a_mean; ++k) {
      if (seen.empty() && sets.steps[k].counted == 0) continue;
      for (Row i = sets.steps[k].begin; i < sets.steps[k + 1].begin; ++i) {
        if (sets.weight_at(i) > 0) seen.insert(cluster.empty() ? sets.row[i] : cluster[sets.row[i]]);
      }
    }
  }
  std::vector<std::size_t> counts;
  for (const std::set<Row>& seen : patients) counts.push_back(seen.size());
  return counts;
}

}  // namespace

void Baseline::add_gradient(double from, double to, std::span<const double> x, std::span<double> gradient) const {
  const std::size_t first = hazard.steps_by(from);
  const std::size_t last = hazard.steps_by(to);
  if (first == last) return;
  const auto middle = [&](std::size_t s) {
    return std::midpoint(hazard.after_steps(s == 0 ? 0 : span_ends[s - 1]), hazard.after_steps(span_ends[s]));
  };
  for (std::size_t s = 0, begin = 0; s < span_ends.size() && begin < last; begin = span_ends[s++]) {
    if (span_ends[s] <= first) continue;
    const double low = hazard.after_steps(std::max(first, begin));
    const double high = hazard.after_steps(std::min(last, span_ends[s]));
    // In part of a span the means follow the trend of the spans on either side.
    const std::size_t before = s == 0 ? 0 : s - 1;
    const std::size_t after = std::min(s + 1, span_ends.size() - 1);
    const double shift =
        before == after ? 0 : (std::midpoint(low, high) - middle(s)) / (middle(after) - middle(before));
    for (std::size_t j = 0; j < gradient.size(); ++j) {
      gradient[j] += (high - low) * (x[j] - span_means(s, j) - shift * (span_means(after, j) - span_means(before, j)));
    }
  }
}

double Baseline::own_variance(double from, double to) const {
  if (variance.size() != hazard.times.size()) return missing;
  const auto by = [&](double time) {
    const std::size_t steps = hazard.steps_by(time);
    return steps == 0 ? 0 : variance[steps - 1];
  };
  return by(to) - by(from);
}

double Baseline::variance_between(double from, double to, std::span<const double> x,
                                  const Matrix& coefficient_variance) const {
  const double own = own_variance(from, to);
  if (!(own > 0)) return own;
  boost::container::small_vector<double, 64> gradient(span_means.cols());
  add_gradient(from, to, x, {gradient.data(), gradient.size()});
  return own + quadratic_form(coefficient_variance, {gradient.data(), gradient.size()});
}

std::vector<Baseline> fit_baselines(const PartialLikelihood& fitted, BaselineKind kind) {
  std::vector<Baseline> baselines(fitted.sets().strata);
  for_each_death_step(fitted.sets(), [&](std::size_t stratum, std::size_t k) {
    CumulativeHazard& hazard = baselines[stratum].hazard;
    const double step = kind == BaselineKind::hazard ? fitted.step_sums()[k].hazard : product_limit_step(fitted, k);
    hazard.times.push_back(fitted.sets().steps[k].time);
    hazard.values.push_back(hazard.after_steps(hazard.values.size()) + step);
  });
  return baselines;
}

void set_variances(const RiskSets& sets, const std::function<double(std::size_t, std::size_t)>& gain,
                   std::vector<Baseline>& baselines) {
  for (Baseline& baseline : baselines) baseline.variance.clear();
  for_each_death_step(sets, [&](std::size_t stratum, std::size_t k) {
    std::vector<double>& variance = baselines[stratum].variance;
    variance.push_back((variance.empty() ? 0 : variance.back()) + gain(stratum, k));
  });
}

void add_uncertainty(const PartialLikelihood& fitted, std::span<const Row> cluster, std::vector<Baseline>& baselines) {
  add_variances(fitted, cluster, baselines);
  const std::vector<std::size_t> span_of = cut_spans(fitted.sets(), baselines);
  std::vector<double> rises(std::ranges::max(span_of) + 1);
  for_each_death_step(fitted.sets(),
                      [&](std::size_t, std::size_t k) { rises[span_of[k]] += fitted.step_sums()[k].hazard; });
  const Matrix sums = fitted.sum_over_steps(rises.size(), [&](std::size_t k, auto u, auto v, Matrix& total) {
    const PartialLikelihood::StepSums& step = fitted.step_sums()[k];
    const double of_u = (step.uu + step.uv) * step.inverse_total * step.inverse_total;
    const double of_v = (step.uv + step.vv) * step.inverse_total * step.inverse_total;
    const std::span<double> sum = total.row(span_of[k]);
    for (std::size_t j = 0; j < sum.size(); ++j) sum[j] += of_u * u[j] + of_v * v[j];
  });

  const Expansion& expansion = fitted.design().expansion;
  const std::vector<std::size_t> at_risk = patients_in_risk_sets(fitted.sets(), cluster);
  for (std::size_t stratum = 0, span = 0; stratum < baselines.size(); ++stratum) {
    Matrix& means = baselines[stratum].span_means = Matrix(baselines[stratum].span_ends.size(), expansion.size());
    for (std::size_t s = 0; s < means.rows(); ++s, ++span) {
      for (std::size_t j = 0; j < expansion.size(); ++j) {
        means(s, j) = at_risk[stratum] < least_in_a_mean
                          ? missing
                          : expansion.factors(stratum)[j] * sums(span, expansion.column[j]) / rises[span];
      }
    }
  }
}

Baseline pool_baselines(std::span<const Baseline* const> imputations) {
  Baseline pooled = *imputations.front();
  const auto m = static_cast<double>(imputations.size());
  for (std::size_t k = 0; k < pooled.hazard.values.size(); ++k) {
    double mean = 0;
    double variance = 0;
    for (const Baseline* one : imputations) mean += one->hazard.values[k] / m;
    pooled.hazard.values[k] = mean;
    if (pooled.variance.empty()) continue;
    for (const Baseline* one : imputations) {
      variance += one->variance[k] / m + (1 + 1 / m) * std::pow(one->hazard.values[k] - mean, 2) / (m - 1);
    }
    pooled.variance[k] = std::max(variance, k == 0 ? 0 : pooled.variance[k - 1]);
  }
  for (const Baseline* one : imputations.subspan(1)) pooled.span_means += one->span_means;
  pooled.span_means *= 1 / m;
  return pooled;
}

}  // namespace prognosa
