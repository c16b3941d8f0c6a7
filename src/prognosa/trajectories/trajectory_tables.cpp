#include "prognosa/trajectories/trajectory_tables.h"

#include <algorithm>
#include <numeric>

#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/pace_scores.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

namespace own = option::trajectory;

std::string component_name(std::size_t component) { return fmt::format("fpc{}", component + 1); }

Table summary_table(const Placement& placed, const std::string& description) {
  const TrajectoryModel& model = placed.model;
  Table table("summary");
  table.add_row({{"values", description},
                 {"transform", fold_case(placed.settings.text(own::transform))},
                 {"worse", fold_case(placed.settings.text(own::worse))},
                 {"align", fold_case(placed.settings.text(own::align))},
                 {"patients", placed.size()},
                 {"projected", placed.size() - placed.fitted.size()},
                 {"visits", placed.trajectories.seen.days.size()},
                 {"error_variance", model.pace.error_variance},
                 {"loglik", placed.fitted.empty() ? missing : model.mixture.loglik}});
  return table;
}

void add_components(const Pace& pace, Results& results) {
  const auto add_curve = [&](const std::string& name, std::span<const double> values) {
    for (std::size_t point = 0; point < Pace::grid_size; ++point)
      results.table("curves").add_row({{"curve", name}, {"time", pace.time_of(point)}, {"value", values[point]}});
  };
  for (std::size_t k = 0; k < pace.kept; ++k)
    results.table("components")
        .add_row({{"component", k + 1}, {"eigenvalue", pace.eigenvalues[k]}, {"fve", pace.share(k)}});
  add_curve("mean", pace.mean);
  for (std::size_t k = 0; k < pace.kept; ++k) add_curve(component_name(k), pace.functions.row(k));
}

Table cluster_table(const Placement& placed) {
  Table table("clusters");
  for (std::size_t k = 0; k < placed.names.size(); ++k) {
    const std::vector<Row> members = placed.projection.members(k);
    const auto count = static_cast<double>(members.size());
    const std::vector<double> values = take(placed.trajectories.seen, members).values;
    const std::vector<double> chances = take(placed.projection.probability, members);
    table.add_row({{"cluster", placed.names[k]},
                   {"patients", count},
                   {"share", count / static_cast<double>(placed.size())},
                   {"mean_visits", static_cast<double>(values.size()) / count},
                   {"mean_value", std::reduce(values.begin(), values.end()) / static_cast<double>(values.size())},
                   {"mean_probability", std::reduce(chances.begin(), chances.end()) / count}});
  }
  return table;
}

Column id_column(const Placement& placed, std::span<const Row> rows) {
  const std::vector<Row> patients = take(placed.trajectories.ends.patient, rows);
  return text_column("patient_id", {patients.begin(), patients.end()}, placed.cohort.ids);
}

Table patient_table(const Placement& placed) {
  Table table("patients");
  table.columns.push_back(id_column(placed, all_rows(placed.size())));
  const Matrix scores = transposed(placed.projection.scores);
  for (std::size_t k = 0; k < scores.rows(); ++k) {
    const std::span<const double> own = scores.row(k).first(placed.size());
    table.columns.push_back(number_column(component_name(k), {own.begin(), own.end()}));
  }
  table.columns.push_back(text_column("cluster", placed.projection.cluster, placed.names));
  table.columns.push_back(number_column("probability", placed.projection.probability));
  Column& visits = table.columns.emplace_back(number_column("visits", {}));
  for (std::size_t row = 0; row < placed.size(); ++row)
    visits.numbers.push_back(static_cast<double>(placed.trajectories.seen[row].size()));
  Column& set = table.columns.emplace_back(text_column("set", std::vector(placed.size(), 1), {"fitted", "projected"}));
  for (const Row row : placed.fitted) set.codes[row] = 0;
  return table;
}

}  // namespace

void add_trajectory_tables(const Placement& placed, const std::string& description, Results& results) {
  results.tables.push_back(summary_table(placed, description));
  add_components(placed.model.pace, results);
  results.tables.push_back(cluster_table(placed));
  results.tables.push_back(patient_table(placed));
}

Table patient_curves(const Placement& placed, std::span<const Row> rows) {
  const Pace& pace = placed.model.pace;
  const PaceScorer scorer(pace);
  const auto back = back_transform(placed.settings);
  std::vector<Row> repeated(rows.size() * Pace::grid_size);
  Table table("patient_curves", {"patient_id", "time", "estimate", "lower", "upper"});
  for (Column& column : std::span(table.columns).subspan(1)) column.numbers.resize(repeated.size());
  parallel_for(rows.size(), [&](std::size_t i) {
    const std::vector<double> curve = pace.curve(placed.projection.scores.row(rows[i]));
    const std::vector<double> band = scorer.band(placed.trajectories.scaled, rows[i]);
    for (std::size_t point = 0, out = i * Pace::grid_size; point < Pace::grid_size; ++point, ++out) {
      repeated[out] = rows[i];
      auto column = table.columns.begin();
      for (const double value : {pace.time_of(point), back(curve[point]), back(curve[point] - band[point]),
                                 back(curve[point] + band[point])})
        (++column)->numbers[out] = value;
    }
  });
  table.columns.front() = id_column(placed, repeated);
  return table;
}

Table unforeseen(const Placement& placed, double threshold) {
  const SparseCurves& curves = placed.trajectories.seen;
  const double sign = placed.settings[own::worse] == Worse::high ? 1 : -1;
  Table table("unforeseen");
  for (const double lead : {0, 14, 30, 90}) {
    double seen = 0;
    double warned = 0;
    for (std::size_t row = 0; row < curves.size(); ++row) {
      double worst = -infinity;
      for (std::size_t i = curves[row].begin; i < curves[row].end && curves.days[i] <= -lead; ++i)
        worst = std::max(worst, sign * curves.values[i]);
      seen += worst > -infinity ? 1 : 0;
      warned += worst >= sign * threshold ? 1 : 0;
    }
    if (seen == 0) continue;
    table.add_row({{"lead", lead},
                   {"threshold", threshold},
                   {"seen", seen},
                   {"unwarned", seen - warned},
                   {"share", 1 - warned / seen},
                   {"not_yet_seen", static_cast<double>(curves.size()) - seen}});
  }
  return table;
}

}  // namespace prognosa
