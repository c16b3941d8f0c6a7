#include "prognosa/evaluation/cohort_tables.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/cohort/flow.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/kaplan_meier.h"

namespace prognosa {
namespace {

Cells range_of(std::span<const double> sorted) {
  return {{"least", quantile(sorted, 0)}, {"median", quantile(sorted, 0.5)}, {"greatest", quantile(sorted, 1)}};
}

}  // namespace

KaplanMeier curve_of(double event, const Cohort& cohort, std::span<const Row> patients) {
  Outcomes outcomes;
  for (const Row patient : patients) {
    if (!cohort.has_outcome(patient)) continue;
    outcomes.time.push_back(cohort.time[patient]);
    outcomes.died.push_back(cohort.event[patient] == event ? 1 : 0);
    if (!cohort.entry.empty() && event == 1) outcomes.entry.push_back(cohort.entry[patient]);
  }
  return {outcomes, order_by_time(outcomes)};
}

Table cohort_summary(const Cohort& cohort) {
  const std::vector<Row> everybody = all_rows(cohort.size());
  Table table("summary");
  table.add_row({{"patients", cohort.size()},
                 {"deaths", std::ranges::count(cohort.event, 1.0)},
                 {"measurements", cohort.measurements.size()},
                 {"events", cohort.events.size()},
                 {"median_follow_up", curve_of(0, cohort, everybody).median().median},
                 {"median_survival", curve_of(1, cohort, everybody).median().median}});
  return table;
}

Table flow_table(const Cohort& cohort) {
  Table flow = cohort.flow;
  const std::size_t known = rows_where(cohort.size(), [&](Row patient) { return cohort.has_outcome(patient); }).size();
  if (known < cohort.size()) add_flow_step(flow, "with a known outcome", known);
  return flow;
}

Table covariate_table(const Cohort& cohort) {
  constexpr std::size_t most_named = 10;  // more may be names or notes
  Table table("covariates", {"name", "known", "least", "median", "greatest", "levels"});
  for (const Column& column : cohort.covariates.columns) {
    const std::size_t known = rows_where(column.size(), [&](Row row) { return !column.missing_at(row); }).size();
    const Cells key{{"name", column.name}, {"known", static_cast<double>(known) / static_cast<double>(cohort.size())}};
    const std::vector<std::size_t> counts = level_counts(column);
    const std::vector<std::string> used =
        take(column.levels, rows_where(counts.size(), [&](Row level) { return counts[level] > 0; }));
    const std::string levels = used.size() > most_named ? count_of(used.size(), "level") : join(used, ", ");
    table.add_row(key, column.is_text ? Cells{{"levels", levels}} : range_of(sorted_known(column.numbers)));
  }
  return table;
}

Table record_table(std::string name, const Records& records, std::size_t patients) {
  std::vector<Cells> rows(records.series.size());
  parallel_for(rows.size(), [&](std::size_t s) {
    const Series& series = records.series[s];
    const std::vector<Row> firsts =
        rows_where(series.patient.size(), [&](Row i) { return i == 0 || series.patient[i] != series.patient[i - 1]; });
    const auto at_start = std::ranges::count_if(firsts, [&](Row i) { return series.time[i] <= 0; });
    rows[s] = {{"name", series.name},
               {"records", series.time.size()},
               {"patients", firsts.size()},
               {"share", static_cast<double>(firsts.size()) / static_cast<double>(patients)},
               {"by_time_0", static_cast<double>(at_start) / static_cast<double>(patients)}};
    if (series.value.empty()) return;
    std::ranges::move(range_of(sorted_known(series.value)), std::back_inserter(rows[s]));
    rows[s].emplace_back("unit", join(series.units, ", "));
  });
  std::ranges::stable_sort(rows, std::greater(), [](const Cells& row) { return row[2].number; });
  Table table(std::move(name));
  for (const Cells& row : rows) {
    if (row[1].number > 0) table.add_row(row);
  }
  return table;
}

}  // namespace prognosa
