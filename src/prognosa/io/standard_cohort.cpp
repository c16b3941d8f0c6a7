#include "prognosa/io/standard_cohort.h"

#include <algorithm>
#include <cmath>

#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/date_columns.h"
#include "prognosa/cohort/flow.h"
#include "prognosa/io/column_builder.h"

namespace prognosa {

const std::vector<CodedLab>& coded_labs() {
  static const std::vector<CodedLab> labs{{"albumin", {3024561}, {"1751-7"}, "50862"},
                                          {"creatinine", {3016723, 3051825}, {"2160-0", "38483-4"}, "50912"},
                                          {"bilirubin", {3024128}, {"1975-2"}, "50885"},
                                          {"haemoglobin", {3000963}, {"718-7"}, "51222"},
                                          {"calcium", {3006906, 3032503}, {"17861-6", "49765-1"}, "50893"},
                                          {"crp", {3020460}, {"1988-5"}, "50889"},
                                          {"ldh", {3016436, 3022250}, {"2532-0", "14804-9"}, "50954"},
                                          {"neutrophils", {3008342}, {"770-8"}, "51256"},
                                          {"neutrophil_count", {3013650}, {"751-8"}, "52075"},
                                          {"white_cells", {3000905}, {"6690-2"}, "51301"},
                                          {"ecog", {36305384}, {"89247-1"}, ""}};
  return labs;
}

ReadHints standard_hints(const CohortQuery& query, std::vector<std::string> columns, std::size_t text_columns) {
  std::vector<std::string> texts(columns.begin(), columns.begin() + static_cast<std::ptrdiff_t>(text_columns));
  ReadHints hints = query.hints(std::move(texts), std::move(columns));
  hints.reads_only_expected = hints.drops_time_of_day = hints.tabs_need_no_quotes = true;
  return hints;
}

Column& standard_column(SourceTable& source, std::string_view name) {
  return require_column(source, name, "The standard requires it, so export the table again.");
}

std::vector<double> standard_dates(SourceTable& source, std::string_view name, const CohortQuery& query,
                                   Problems& problems) {
  const Column* column = &standard_column(source, name);
  return std::move(read_dates(source, std::span(&column, 1), query.settings, problems).front());
}

std::vector<double> optional_numbers(const SourceTable& source, std::string_view name, Problems& problems) {
  const Column* column = source.table.find(name);
  return column == nullptr ? std::vector(source.lines.size(), missing)
                           : read_numbers(source, *column, "Correct it.", problems);
}

std::vector<std::int32_t> People::find(const Column& ids) const {
  std::vector<std::int32_t> by_level;
  for (const std::string& id : ids.levels) {
    const auto found = places_.find(id);
    by_level.push_back(found == places_.end() ? no_level : found->second);
  }
  std::vector<std::int32_t> people = ids.codes;
  recode(people, by_level);
  return people;
}

std::vector<std::int32_t> People::find_or_add(const Column& ids) {
  for (const std::string& id : ids.levels) {
    if (places_.try_emplace(id, static_cast<std::int32_t>(all.size())).second) all.push_back({id});
  }
  return find(ids);
}

void People::for_each_row(SourceTable& source, std::string_view id_column,
                          const std::function<void(Person&, Row)>& use) {
  const std::vector<std::int32_t> person = find(standard_column(source, id_column));
  for (Row row = 0; row < person.size(); ++row) {
    if (person[row] != no_level) use(all[person[row]], row);
  }
}

void People::index_at_earliest(SourceTable& source, std::string_view id_column, std::span<const double> dates) {
  for_each_row(source, id_column, [&](Person& person, Row row) { person.index = std::fmin(person.index, dates[row]); });
}

void People::require(const std::string& rule, const std::function<bool(const Person&)>& holds,
                     const SourceTable& source, Problems& problems) {
  const std::size_t before = remaining_.empty() ? all.size() : remaining_.back().second;
  std::size_t kept = 0;
  for (Person& person : all) {
    person.is_left_out = person.is_left_out || !holds(person);
    kept += person.is_left_out ? 0 : 1;
  }
  if (kept == before) return;
  if (kept == 0)
    throw TableError(source, 0, fmt::format("nobody meets the rule '{}'. Check how the index date is chosen.", rule));
  problems.add(Severity::warning, source, "",
               fmt::format("the rule '{}' leaves out {}.", rule, count_of(before - kept, "patient")));
  remaining_.emplace_back(rule, kept);
}

CohortTables People::tables(SourceTable covariates, const CohortQuery& query) const {
  const std::vector<Row> kept = rows_where(all.size(), [&](Row person) { return !all[person].is_left_out; });
  CohortTables tables{.patients = {Table("patients"), covariates.file, take(covariates.lines, kept)}};
  std::vector<Column>& columns = tables.patients.table.columns;
  Column ids = text_column(query.settings[option::id_column], {}, {});
  Column age = number_column("age", {});
  for (const Row person : kept) {
    ids.codes.push_back(static_cast<std::int32_t>(ids.levels.size()));
    ids.levels.push_back(all[person].id);
    age.numbers.push_back((all[person].index - all[person].birth) / days_per_year);
  }
  columns.push_back(std::move(ids));
  if (!std::ranges::all_of(age.numbers, is_missing)) columns.push_back(std::move(age));
  for (const auto& [name, date] : {std::pair("index_date", &Person::index), std::pair("death_date", &Person::death),
                                   std::pair("last_date", &Person::last)}) {
    ColumnBuilder dates(name, {});
    for (const Row person : kept) dates.add_date(all[person].*date);
    columns.push_back(std::move(dates).finish());
  }
  for (Column& column : covariates.table.columns) {
    if (tables.patients.table.find(column.name) != nullptr) column.name = "static_" + column.name;
    columns.push_back(take(column, kept));
  }
  add_flow_step(tables.flow, "in the source", all.size());
  for (const auto& [rule, patients] : remaining_) add_flow_step(tables.flow, rule, patients);
  return tables;
}

}  // namespace prognosa
