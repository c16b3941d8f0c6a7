#include "prognosa/stats/horizon_sample.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/numeric/sort.h"
#include "prognosa/numeric/splines.h"
#include "prognosa/stats/baseline.h"
#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {
namespace {

double log_hazard_of(double risk) { return std::log(-std::log1p(-risk)); }

std::vector<double> log_hazards_of(std::vector<double> risks) {
  std::ranges::transform(risks, risks.begin(), log_hazard_of);
  return risks;
}

std::optional<CalibrationModel> fit_calibration(const RiskSets& sets, std::vector<std::vector<double>> columns) {
  for (std::vector<double>& column : columns) {
    const double mean = std::reduce(column.begin(), column.end()) / static_cast<double>(column.size());
    for (double& value : column) value -= mean;
  }
  const CoxDesign design(sets, column_source(columns));
  Maximum fit = PartialLikelihood(sets, design, Ties::efron).maximise();
  if (fit.stop != Stop::converged || std::ranges::count(fit.aliased, true) > 0) return std::nullopt;
  return CalibrationModel{std::move(columns), std::move(fit.coefficients)};
}

std::optional<CalibrationModel> fit_calibration_curve(const RiskSets& sets, const std::vector<double>& log_hazard,
                                                      std::span<const Row> order) {
  const std::vector<double> knots = rcs_knots(take(log_hazard, order), 3);
  if (knots.size() != 3) return std::nullopt;
  std::vector<double> bend(log_hazard.size());
  std::ranges::transform(log_hazard, bend.begin(), [&](double x) { return rcs_column(x, knots, 0); });
  return fit_calibration(sets, {log_hazard, bend});
}

}  // namespace

HorizonSample::HorizonSample(const Outcomes& sorted, double horizon_days)
    : outcomes(sorted),
      horizon(horizon_days),
      first_living(static_cast<std::size_t>(std::ranges::upper_bound(sorted.time, horizon) - sorted.time.begin())) {
  if (!has_living()) {
    while (first_living > 0 && sorted.time[first_living - 1] == horizon && sorted.died[first_living - 1] == 0) {
      --first_living;
    }
  }
  deaths = rows_where(first_living, [&](Row row) { return sorted.died[row] != 0; });
}

PreparedRisks::PreparedRisks(const HorizonSample& sample, std::vector<double> risks, bool on_any_scale,
                             std::span<const Metric> metrics, bool needs_order)
    : risk(std::move(risks)), is_score(on_any_scale) {
  const bool wants_line = std::ranges::count(metrics, Metric::calibration_slope) > 0;
  const bool wants_curve = std::ranges::count(metrics, Metric::ici) > 0;
  if (!needs_order && !wants_line && !wants_curve && std::ranges::none_of(metrics, is_rank_metric)) return;
  order = sorted_order(risk);
  rank.resize(risk.size());
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    bool holds_a_death = false;
    for (; end < order.size() && risk[order[end]] == risk[order[begin]]; ++end)
      holds_a_death |= sample.died(order[end]);
    for (std::size_t i = begin; i < end; ++i) rank[order[i]] = static_cast<Row>(ranks - (holds_a_death ? 0 : 1));
    ranks += holds_a_death ? 2 : 0;
  }

  if (is_score || !(wants_line || wants_curve) || sample.deaths.empty()) return;
  if (risk[order.front()] <= 0 || risk[order.back()] >= 1) return;
  const std::vector<double> log_hazard = log_hazards_of(risk);
  const RiskSets sets(sample.outcomes, all_rows(sample.size()), {.to = sample.horizon});
  if (wants_line) line = fit_calibration(sets, {log_hazard});
  if (wants_curve) curve = fit_calibration_curve(sets, log_hazard, order);
}

std::vector<CurvePoint> calibration_curve(const HorizonSample& sample, const PreparedRisks& model) {
  constexpr int steps = 24;
  const std::vector<double> sorted = take(model.risk, model.order);
  if (sample.deaths.empty() || sorted.front() <= 0 || sorted.back() >= 1) return {};
  const std::vector<double> log_hazard = log_hazards_of(model.risk);
  const RiskSets sets(sample.outcomes, all_rows(sample.size()), {.to = sample.horizon});
  const auto fit = model.curve ? model.curve : fit_calibration_curve(sets, log_hazard, model.order);
  if (!fit) return {};
  const CoxDesign design(sets, column_source(fit->columns));
  PartialLikelihood likelihood(sets, design, Ties::efron);
  likelihood.evaluate(fit->coefficients);
  const double baseline = fit_baselines(likelihood, BaselineKind::hazard).front().hazard(sample.horizon);
  const std::vector<double> knots = rcs_knots(take(log_hazard, model.order), 3);
  const double centre = log_hazard.front() - fit->columns[0].front();
  const double bend_centre = rcs_column(log_hazard.front(), knots, 0) - fit->columns[1].front();
  std::vector<CurvePoint> points;
  for (int step = 0; step <= steps; ++step) {
    const double risk =
        std::lerp(quantile(sorted, 0.02), quantile(sorted, 0.98), std::pow(static_cast<double>(step) / steps, 1.5));
    const double x = log_hazard_of(risk);
    const double predictor =
        fit->coefficients[0] * (x - centre) + fit->coefficients[1] * (rcs_column(x, knots, 0) - bend_centre);
    points.push_back({risk, -std::expm1(-baseline * std::exp(predictor))});
  }
  return points;
}

}  // namespace prognosa
