#include "prognosa/deployment/patient.h"

#include <algorithm>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/cohort/event_groups.h"
#include "prognosa/features/lab_matching.h"

namespace prognosa {
namespace {

void add_value(const std::variant<double, std::string>& value, Row patient, Column& column) {
  if (const auto* text = std::get_if<std::string>(&value)) {
    std::int32_t code = find_level(column.levels, *text);
    if (code == no_level) {
      code = static_cast<std::int32_t>(column.levels.size());
      column.levels.push_back(*text);
    }
    column.codes.at(patient) = code;
  } else {
    column.numbers.at(patient) = std::get<double>(value);
  }
}

void add_records(std::vector<Patient::Record> records, Row patient, std::map<std::string, Series>& by_name) {
  std::ranges::stable_sort(records, {}, &Patient::Record::time);
  for (const Patient::Record& record : records) {
    Series& series = by_name[record.name];
    series.patient.push_back(patient);
    series.time.push_back(record.time);
    series.line.push_back(0);
    if (!is_missing(record.value)) series.value.push_back(record.value);
  }
}

Records records_of(std::map<std::string, Series> by_name) {
  Records records{.file = "the request"};
  for (auto& [name, series] : by_name) records.series.emplace_back(std::move(series)).name = name;
  return records;
}

void copy_records(const Series& series, Row patient, double at, const std::string& name, double factor,
                  std::vector<Patient::Record>& records) {
  const IndexRange own = series.of_patient(patient);
  for (std::size_t i = own.begin; i < own.end && series.time[i] <= at; ++i)
    records.push_back({name, series.time[i], series.value.empty() ? missing : series.value[i] * factor});
}

Cells number_cells(const Field& field, double value, bool is_stale) {
  std::string_view status = is_stale ? "stale" : "ok";
  if (value < field.least || value > field.greatest) status = is_stale ? "stale and out of range" : "out of range";
  return {{"value", value}, {"status", is_missing(value) ? "missing" : status}};
}

Cells value_cells(const Field& field, const Patient& patient) {
  const auto given = std::ranges::find(patient.values, &field, [](const auto& entry) { return entry.first; });
  if (given == patient.values.end()) return {{"status", "missing"}};
  if (const auto* text = std::get_if<std::string>(&given->second))
    return {{"level", *text}, {"status", find_level(field.levels, *text) == no_level ? "unknown level" : "ok"}};
  return number_cells(field, std::get<double>(given->second), false);
}

}  // namespace

std::pair<Cohort, Points> cohort_of(const DeployedModel& model, std::span<const Patient> patients) {
  const std::size_t size = patients.size();
  Cohort cohort{.file = "the request",
                .lines = std::vector<Row>(size),
                .time = std::vector(size, missing),
                .event = std::vector(size, missing)};
  std::map<std::string, Series> measurements;
  std::map<std::string, Series> events;
  for (const Field& field : model.fields) {
    if (field.kind == Field::Kind::value)
      cohort.covariates.columns.push_back(field.source.is_text
                                              ? text_column(field.name, std::vector(size, no_level), {})
                                              : number_column(field.name, std::vector(size, missing)));
    if (field.kind == Field::Kind::measurement)
      measurements[field.name].units.assign(field.source.unit.empty() ? 0 : 1, field.source.unit);
    if (field.kind == Field::Kind::event) events.try_emplace(field.name);
  }
  Points points{all_rows(size), {}};
  for (Row row = 0; row < size; ++row) {
    const Patient& patient = patients[row];
    cohort.ids.push_back(patient.id);
    points.at.push_back(patient.at);
    for (const auto& [field, value] : patient.values) add_value(value, row, *cohort.covariates.find(field->name));
    add_records(patient.measurements, row, measurements);
    add_records(patient.events, row, events);
  }
  cohort.measurements = records_of(std::move(measurements));
  cohort.events = records_of(std::move(events));
  return {std::move(cohort), std::move(points)};
}

Patient patient_in(const DeployedModel& model, const Cohort& cohort, Row patient, double at) {
  Patient made{.id = cohort.ids[patient],
               .at = at,
               .index_date = cohort.index_date.empty() ? missing : cohort.index_date[patient]};
  for (const Field& field : model.fields) {
    if (field.kind == Field::Kind::event) {
      for (const Series* series : members_of(field.codes, cohort))
        copy_records(*series, patient, at, field.name, 1, made.events);
      continue;
    }
    const Series* series = cohort.measurements.find(local_name(field.source, cohort));
    if (field.kind == Field::Kind::measurement && series != nullptr) {
      copy_records(*series, patient, at, field.name, unit_factor(field.source, *series, cohort.measurements.file),
                   made.measurements);
      continue;
    }
    const SharedColumn value = read_input({.source = field.source}, cohort, {{patient}, {model.looks_at(at)}});
    if (value->missing_at(0)) continue;
    if (field.kind == Field::Kind::measurement) {
      made.measurements.push_back({field.name, 0, value->numbers[0]});
    } else if (value->is_text) {
      made.values.emplace_back(&field, value->text_at(0));
    } else {
      made.values.emplace_back(&field, value->numbers[0]);
    }
  }
  return made;
}

Table input_table(const DeployedModel& model, const Patient& patient, double freshness) {
  Table table("inputs", {"name", "value", "level", "unit", "time", "status"});
  const Cohort cohort = cohort_of(model, std::span(&patient, 1)).first;
  const double seen = model.looks_at(patient.at);
  for (const Field& field : model.fields) {
    Cells cells;
    if (field.kind == Field::Kind::value) {
      cells = value_cells(field, patient);
    } else if (field.kind == Field::Kind::measurement) {
      const Series& series = *cohort.measurements.find(field.name);
      const Points point{{0}, {field.is_baseline ? 0 : seen}};
      const double age = summarise(series, {Statistic::since}, point)[0];
      cells = number_cells(field, summarise(series, {}, point)[0], field.can_go_stale && age > freshness);
      cells.emplace_back("time", point.at[0] - age);
    } else {
      double count = 0;
      for (const Series* series : members_of(field.codes, cohort))
        count += summarise(*series, {Statistic::count}, {{0}, {seen}})[0];
      cells = {{"value", count}, {"status", "ok"}};
    }
    table.add_row({{"name", field.name}, {"unit", field.source.unit}}, cells);
  }
  return table;
}

}  // namespace prognosa
