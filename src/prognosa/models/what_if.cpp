#include "prognosa/models/what_if.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/cohort/charlson.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/features/expression.h"
#include "prognosa/features/summaries.h"

namespace prognosa {
namespace {

double number_in(const Change& change) {
  const auto number = parse_number(change.value);
  if (!number || !std::isfinite(*number))
    refuse("--what-if: {} takes a number, and '{}' is not one.", change.name, change.value);
  return *number;
}

void change_column(const Change& change, Column& column) {
  if (!column.is_text) {
    const double number = number_in(change);
    for (double& value : column.numbers) value = change.adds ? value + number : number;
    return;
  }
  if (change.adds) refuse("--what-if: {0} is text, so nothing can be added to it. Write {0}=LEVEL.", change.name);
  column = text_column(column.name, std::vector<std::int32_t>(column.size()), {change.value});
}

/// Each patient's records before their time, then `copies` of one at it. A new value takes the place of any at that
/// time.
void add_records(Series& series, const Points& when, std::span<const double> values, std::size_t copies) {
  const bool has_values = !values.empty();
  Series changed{.name = series.name, .units = series.units};
  const auto add = [&](Row patient, double time, Row line, double value) {
    changed.patient.push_back(patient);
    changed.time.push_back(time);
    changed.line.push_back(line);
    if (has_values) changed.value.push_back(value);
  };
  for (std::size_t i = 0, record = 0; i < when.size(); ++i) {
    for (; record < series.time.size() && series.patient[record] == when.patient[i]; ++record) {
      if (series.time[record] < when.at[i] || (series.time[record] == when.at[i] && !has_values))
        add(when.patient[i], series.time[record], series.line[record], has_values ? series.value[record] : 0);
    }
    for (std::size_t copy = 0; copy < copies && !(has_values && is_missing(values[i])); ++copy)
      add(when.patient[i], when.at[i], 0, has_values ? values[i] : 0);
  }
  series = std::move(changed);
}

Series* find_series(Records& records, std::string_view name) { return const_cast<Series*>(records.find(name)); }

void change_measurement(const Change& change, const Points& when, Series& series) {
  std::vector<double> values = change.adds ? summarise(series, {}, when) : std::vector<double>(when.size());
  const double number = number_in(change);
  for (double& value : values) value += number;
  add_records(series, when, values, 1);
}

void add_events(const Change& change, const Points& when, Records& events) {
  constexpr double most = 1000;
  const double count = number_in(change);
  if (!change.adds || count < 1 || count > most || count != std::floor(count))
    refuse("--what-if: {0} is an event, and from 1 to {1} of it can be added. Write {0}+=1.", change.name, most);
  Series* series = find_series(events, change.name);
  add_records(series == nullptr ? events.series.emplace_back(change.name) : *series, when, {},
              static_cast<std::size_t>(count));
}

void apply(const Change& change, const Model& model, const Points& when, Cohort& cohort) {
  Column* column = cohort.covariates.find(change.name);
  Series* measurement = find_series(cohort.measurements, change.name);
  if (column != nullptr) change_column(change, *column);
  if (measurement != nullptr) change_measurement(change, when, *measurement);
  if (column != nullptr || measurement != nullptr) return;
  std::vector<std::string> known = parse_expression(model.terms()).names();
  if (model.terms().find("charlson(") != std::string::npos) {
    for (const CharlsonCondition& condition : charlson_conditions()) known.emplace_back(condition.name);
  }
  std::ranges::sort(known);
  known.erase(std::ranges::unique(known).begin(), known.end());
  if (cohort.events.find(change.name) == nullptr &&
      std::ranges::none_of(known, [&](const std::string& name) { return same_name(name, change.name); }))
    refuse("--what-if: '{}' is neither in the cohort nor in the model.{}", change.name, suggest(change.name, known));
  add_events(change, when, cohort.events);
}

}  // namespace

std::vector<Change> Change::parse_list(std::string_view text) {
  std::vector<Change> changes;
  for (const std::string_view item : split(text, ',')) {
    const std::size_t equals = std::min(item.find('='), item.size());
    std::string_view name = trim(item.substr(0, equals));
    const std::string_view value = trim(item.substr(std::min(equals + 1, item.size())));
    const bool subtracts = name.ends_with('-');
    const bool adds = subtracts || name.ends_with('+');
    name = trim(name.substr(0, name.size() - (adds ? 1 : 0)));
    if (name.empty() || value.empty())
      refuse("'{}' is not a change. Write albumin=3.5, albumin-=0.5 or chemo+=2.", item);
    changes.push_back({std::string(name), adds, (subtracts ? "-" : "") + std::string(value)});
  }
  return changes;
}

Scenario Scenario::make(const Model& model, const Cohort& cohort, const Points& points,
                        std::span<const Change> changes) {
  Scenario scenario{take(cohort, points.patient), {all_rows(points.size()), points.at}};
  Points when = scenario.points;
  if (const ModelTraits traits = model.traits(); !traits.updates())
    std::ranges::fill(when.at, traits.fitted_at.grid.front());
  for (const Change& change : changes) apply(change, model, when, scenario.cohort);
  return scenario;
}

Table what_if_table(const Table& actual, const Table& changed) {
  const std::string answer = actual.find("score") == nullptr ? "risk" : "score";
  Table table("what_if");
  for (const std::string& name : std::vector<std::string>{"patient_id", "at", "horizon", answer})
    table.columns.push_back(actual.at(name));
  const std::vector<double>& other = changed.at(answer).numbers;
  std::vector<double> differences(other.size());
  std::ranges::transform(other, actual.at(answer).numbers, differences.begin(), std::minus());
  table.columns.push_back(number_column("what_if_" + answer, other));
  table.columns.push_back(number_column("difference", std::move(differences)));

  // Every row says so, since a row may be copied on its own.
  const std::string caution = "an association, not the effect of a treatment";
  Column& notes = table.columns.emplace_back(changed.at("note"));
  for (std::string& note : notes.levels) note.insert(0, caution + "; ");
  std::ranges::replace(notes.codes, no_level, static_cast<std::int32_t>(notes.levels.size()));
  notes.levels.push_back(caution);
  return table;
}

}  // namespace prognosa
