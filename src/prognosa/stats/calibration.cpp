#include "prognosa/stats/calibration.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

/// The groups with their counts and mean risks, and each row's group. Tied risks go by their middle rank.
std::vector<CalibrationGroup> group_by_tenth(const HorizonSample& sample, const PreparedRisks& model,
                                             std::vector<std::uint8_t>& group_of) {
  const std::vector<Row>& order = model.order;
  std::vector<CalibrationGroup> groups;
  group_of.resize(order.size());
  for (std::size_t begin = 0, end = 0; begin < order.size(); begin = end) {
    while (end < order.size() && model.risk[order[end]] == model.risk[order[begin]]) ++end;
    const int tenth = 1 + static_cast<int>(5 * (begin + end) / order.size());
    if (groups.empty() || groups.back().tenth != tenth) groups.push_back({.tenth = tenth});
    for (std::size_t i = begin; i < end; ++i) group_of[order[i]] = static_cast<std::uint8_t>(groups.size() - 1);
    groups.back().rows += end - begin;
    groups.back().predicted += static_cast<double>(end - begin) * model.risk[order[begin]];
  }
  for (const Row row : sample.deaths) ++groups[group_of[row]].deaths;
  for (CalibrationGroup& group : groups) group.predicted /= static_cast<double>(group.rows);
  return groups;
}

/// The covariance of the groups' counts of deaths: Poisson's, or where patients repeat, that of their residuals.
Matrix death_covariance(const HorizonSample& sample, const std::vector<CalibrationGroup>& groups,
                        std::span<const std::uint8_t> group_of, std::span<const double> expected,
                        std::span<const Row> patient) {
  Matrix covariance(groups.size(), groups.size());
  if (patient.empty()) {
    for (std::size_t g = 0; g < groups.size(); ++g) covariance(g, g) = groups[g].deaths;
    return covariance;
  }
  Matrix residuals(std::ranges::max(patient) + 1, groups.size());
  for (std::size_t row = 0; row < sample.size(); ++row) {
    const CalibrationGroup& group = groups[group_of[row]];
    const double fitted = group.expected > 0 ? expected[row] * group.deaths / group.expected : 0;
    residuals(patient[row], group_of[row]) += (sample.died(row) ? 1 : 0) - fitted;
  }
  return cross_product(residuals);
}

/// The upper 95% limit of a Poisson mean when nothing was counted: `-log(0.025)`.
constexpr double upper_limit_of_none = 3.6888794541139363;

}  // namespace

Calibration poisson_calibration(const HorizonSample& sample, const PreparedRisks& model,
                                std::span<const double> expected, std::span<const Row> patient) {
  std::vector<std::uint8_t> group_of;
  Calibration calibration{.groups = group_by_tenth(sample, model, group_of)};
  std::vector<CalibrationGroup>& groups = calibration.groups;
  for (CalibrationGroup& group : groups) group.expected = 0;
  for (std::size_t row = 0; row < sample.size(); ++row) groups[group_of[row]].expected += expected[row];
  const Matrix covariance = death_covariance(sample, groups, group_of, expected, patient);

  std::vector<std::size_t> tested;  // a group with no deaths has no finite ratio
  std::vector<double> scaled_log_ratios;
  double untested = 0;
  for (std::size_t g = 0; g < groups.size(); ++g) {
    CalibrationGroup& group = groups[g];
    if (!(group.expected > 0)) continue;
    const auto risk_if = [&](double deaths) {
      return -std::expm1(std::log1p(-group.predicted) * deaths / group.expected);
    };
    if (group.deaths == 0) {
      ++untested;
      group.observed = group.lower = 0;
      group.upper = risk_if(upper_limit_of_none);
      continue;
    }
    const double factor = std::exp(z95 * std::sqrt(covariance(g, g)) / group.deaths);
    group.observed = risk_if(group.deaths);
    group.lower = risk_if(group.deaths / factor);
    group.upper = risk_if(group.deaths * factor);
    tested.push_back(g);
    scaled_log_ratios.push_back(group.deaths * std::log(group.deaths / group.expected));
  }
  calibration.test = quadratic_test(scaled_log_ratios, submatrix(covariance, tested));
  // As in `glm`, a group with no deaths adds nothing to the statistic but keeps its degree of freedom.
  if (!tested.empty()) calibration.test.df += untested;
  return calibration;
}

RiskEstimate observed_risk(const KaplanMeier& curve, const Outcomes& outcomes, std::span<const Row> rows,
                           double horizon, std::span<const Row> patient) {
  SurvivalEstimate estimate = curve.at(horizon);
  if (estimate.survival == 1) {  // Greenwood's interval would have no width
    const auto followed = std::ranges::count_if(rows, [&](Row row) { return outcomes.time[row] >= horizon; });
    return {0, 0, -std::expm1(-upper_limit_of_none / static_cast<double>(followed))};
  }
  if (!patient.empty() && estimate.survival > 0)
    estimate.log_se = curve.clustered_log_se(outcomes, rows, horizon, patient);
  return {1 - estimate.survival, 1 - estimate.upper(), 1 - estimate.lower()};
}

Calibration kaplan_meier_calibration(const HorizonSample& sample, const PreparedRisks& model,
                                     std::span<const Row> patient) {
  std::vector<std::uint8_t> group_of;
  Calibration calibration{.groups = group_by_tenth(sample, model, group_of)};

  for (std::size_t g = 0; g < calibration.groups.size(); ++g) {
    CalibrationGroup& group = calibration.groups[g];
    const std::vector<Row> rows = rows_where(sample.size(), [&](Row row) { return group_of[row] == g; });
    const RiskEstimate observed =
        observed_risk(KaplanMeier(sample.outcomes, rows), sample.outcomes, rows, sample.horizon, patient);
    group.observed = observed.risk;
    group.lower = observed.lower;
    group.upper = observed.upper;
  }
  return calibration;
}

}  // namespace prognosa
