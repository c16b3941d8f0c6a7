#include "prognosa/features/derived.h"

#include <algorithm>

#include "prognosa/base/duration.h"
#include "prognosa/base/error.h"
#include "prognosa/cohort/charlson.h"
#include "prognosa/cohort/event_groups.h"
#include "prognosa/cohort/record_merging.h"
#include "prognosa/features/arguments.h"

namespace prognosa {
namespace {

std::vector<double> ages_at(const Input& input, const Cohort& cohort, const Points& points) {
  std::vector<double> ages = read_input({.source = input.source}, cohort, points)->numbers;
  for (std::size_t row = 0; row < ages.size(); ++row) ages[row] += points.at[row] / days_per_year;
  return ages;
}

std::vector<double> charlson_at(const Input& input, const Cohort& cohort, const Points& points) {
  find_series(input.source, cohort);  // refuses a cohort with no events
  const std::span<const CharlsonCondition> conditions = charlson_conditions();
  std::vector<double> index(points.size());
  std::vector<double> of_last(points.size());
  for (std::size_t c = 0; c < conditions.size(); ++c) {
    const Series records = merge_series(members_of(input.source.groups.at(c), cohort));
    std::vector<double> own = summarise(records, {Statistic::count, input.lookback}, points);
    for (std::size_t row = 0; row < own.size(); ++row) {
      if (own[row] == 0) continue;
      own[row] = conditions[c].weight;
      index[row] += own[row] - (conditions[c].is_severe_form ? of_last[row] : 0);
    }
    of_last = std::move(own);
  }
  return index;
}

Points visits_of(const Cohort& cohort) {
  std::vector<const Series*> all;
  for (const Records* records : {&cohort.measurements, &cohort.events}) {
    for (const Series& series : records->series) all.push_back(&series);
  }
  if (all.empty())
    refuse("bins() counts visits, and there are no records beside {}. Give a cohort that holds them.", cohort.file);
  const Series records = merge_series(all);
  const std::vector<Row> firsts = rows_where(records.time.size(), [&](Row i) {
    return records.time[i] >= 0 &&
           (i == 0 || records.patient[i] != records.patient[i - 1] || records.time[i] != records.time[i - 1]);
  });
  return {take(records.patient, firsts), take(records.time, firsts)};
}

}  // namespace

bool is_derived(const Expression& e) { return e.is_call("current_age") || e.is_call("charlson"); }

Source derived_source(const Expression& call, const Cohort& cohort) {
  if (call.is_call("current_age")) {
    const Expression* given = Arguments(call, {"column"}, 0).find("column");
    const Column* column = cohort.covariates.find(given == nullptr ? "age" : given->word);
    if (column == nullptr || column->is_text)
      refuse(
          "'{}' needs a column of {} with the age in years at the index date. Call it age, or name it: "
          "current_age(years).",
          call.source, cohort.file);
    return {.name = column->name};
  }
  Source source{.name = "charlson", .origin = Origin::events};
  for (const CharlsonCondition& condition : charlson_conditions()) {
    const EventGroup* group = cohort.find_group(condition.name);
    source.groups.push_back(group == nullptr ? EventGroup{std::string(condition.name)} : *group);
  }
  if (!has_records(source, cohort)) {
    refuse(
        "'{}' finds none of its conditions, such as heart_failure, among the events. For diagnosis codes, add "
        "--code-map charlson-icd10 or charlson-icd9.",
        call.source);
  }
  return source;
}

void set_derivation(const Expression& call, Input& input) {
  input.derived = call.is_call("charlson") ? Derived::charlson : Derived::age;
  if (input.derived == Derived::age) return;
  input.lookback = window_in(call, Arguments(call, {"window"}, 0));
  if (input.source.groups.size() != charlson_conditions().size())
    refuse("'{}' needs a cohort to find its conditions in.", call.source);
}

std::vector<SharedColumn> read_derived(std::span<const Input> inputs, const Cohort& cohort, const Points& points) {
  const Input& first = inputs.front();
  const auto values_at = first.derived == Derived::age ? ages_at : charlson_at;
  std::vector<double> now = values_at(first, cohort, points);
  if (first.summary.statistic != Statistic::bin)
    return {std::make_shared<Column>(number_column(first.label, std::move(now)))};
  Points visits = visits_of(cohort);
  std::vector<double> values = values_at(first, cohort, visits);
  const Series series{.patient = std::move(visits.patient), .time = std::move(visits.at), .value = std::move(values)};
  std::vector<SharedColumn> bins;
  for (const Input& input : inputs) {
    std::vector<double> counts = summarise(series, input.summary, points);
    for (std::size_t row = 0; row < counts.size(); ++row) counts[row] = is_missing(now[row]) ? missing : counts[row];
    bins.push_back(std::make_shared<Column>(number_column(input.label, std::move(counts))));
  }
  return bins;
}

}  // namespace prognosa
