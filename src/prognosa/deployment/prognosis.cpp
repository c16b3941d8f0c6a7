#include "prognosa/deployment/prognosis.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "prognosa/base/duration.h"
#include "prognosa/explanation/reasons.h"
#include "prognosa/models/prediction_tables.h"
#include "prognosa/models/risks.h"

namespace prognosa {
namespace {

constexpr std::size_t curve_points = 120;
constexpr std::size_t most_visits = 60;

// Kiely et al. 2011: the worst case, the typical range about the median, and the best case.
constexpr std::array scenario_risks{0.1, 0.25, 0.5, 0.75, 0.9};

Table risks_named(std::string name, const PredictionTables& make, std::span<const double> horizons) {
  Table table = make.risks(horizons, IntervalScale::log_log);
  table.name = std::move(name);
  return table;
}

double known_reach(const Forecast& forecast) { return std::min(forecast.reach(0), forecast.observed_reach(0)); }

std::vector<double> curve_horizons(const Forecast& forecast, double longest_horizon) {
  const double nearly_all = std::fmin(1.1 * time_to_risk(forecast, 0, scenario_risks.back()), 5 * days_per_year);
  const double end = std::min(known_reach(forecast), std::max(nearly_all, longest_horizon));
  std::vector<double> horizons;
  for (std::size_t k = 1; k <= curve_points; ++k) horizons.push_back(end * (static_cast<double>(k) / curve_points));
  return horizons;
}

Table scenario_table(const Forecast& forecast) {
  Table table("scenarios", {"quantile", "time", "more_than"});
  for (const double risk : scenario_risks) {
    const double time = time_to_risk(forecast, 0, risk);
    table.add_row({{"quantile", risk},
                   time <= known_reach(forecast) ? Cell("time", time) : Cell("more_than", known_reach(forecast))});
  }
  return table;
}

Points past_visits(const Patient& patient) {
  std::set<double> times{patient.at};
  for (const auto* records : {&patient.measurements, &patient.events}) {
    for (const Patient::Record& record : *records) {
      if (record.time >= 0 && record.time < patient.at) times.insert(record.time);
    }
  }
  while (times.size() > most_visits) times.erase(times.begin());
  return {std::vector<Row>(times.size()), {times.begin(), times.end()}};
}

}  // namespace

Table predictions_for(const DeployedModel& model, std::span<const Patient> patients, const PrognosisPlan& plan) {
  const auto [cohort, points] = cohort_of(model, patients);
  const Context quiet;
  return risks_named("predictions", PredictionTables(*model.model, cohort, points, quiet, plan.freshness),
                     plan.horizons);
}

std::deque<Table> prognosis_of(const DeployedModel& model, const Patient& patient, const PrognosisPlan& plan) {
  const auto [cohort, point] = cohort_of(model, std::span(&patient, 1));
  const Context quiet;
  const PredictionTables now(*model.model, cohort, point, quiet, plan.freshness);
  std::deque<Table> tables{risks_named("predictions", now, plan.horizons),
                           input_table(model, patient, plan.freshness < infinity ? plan.freshness : usual_freshness)};
  if (now.forecast().notes.refused(0)) return tables;

  std::vector<double> along;
  if (model.traits.output == Output::curves && known_reach(now.forecast()) > 0) {
    along = curve_horizons(now.forecast(), plan.horizons.back());
    tables.insert(tables.end(), {risks_named("curve", now, along), scenario_table(now.forecast())});
  }
  Table& reasons = tables.emplace_back("reasons");
  for (const double horizon : plan.horizons) {
    const auto found = reasons_for(model.model, model.profile, cohort, point, horizon, plan.freshness);
    for (const Reason& reason : found.front())
      reasons.add_row({{"horizon", horizon},
                       {"input", reason.input},
                       {"value", reason.value},
                       {"typical", reason.typical},
                       {"difference", reason.difference}});
  }
  const Points visits = past_visits(patient);
  tables.push_back(
      risks_named("history", PredictionTables(*model.model, cohort, visits, quiet, plan.freshness), plan.horizons));
  if (plan.what_if.empty()) return tables;

  const Scenario scenario = Scenario::make(*model.model, cohort, point, plan.what_if);
  const PredictionTables changed(*model.model, scenario.cohort, scenario.points, quiet, plan.freshness);
  tables.push_back(risks_named("what_if", changed, plan.horizons));
  if (!along.empty()) tables.push_back(risks_named("what_if_curve", changed, along));
  return tables;
}

}  // namespace prognosa
