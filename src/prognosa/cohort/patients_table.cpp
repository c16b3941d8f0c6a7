#include "prognosa/cohort/patients_table.h"

#include <algorithm>
#include <limits>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/date_columns.h"
#include "prognosa/cohort/resampling.h"

namespace prognosa {
namespace {

Column numbered_ids(const std::string& name, std::size_t rows) {
  Column ids = text_column(name, std::vector<std::int32_t>(rows), std::vector<std::string>(rows));
  for (std::size_t row = 0; row < rows; ++row) {
    ids.codes[row] = static_cast<std::int32_t>(row);
    ids.levels[row] = fmt::to_string(row + 1);
  }
  return ids;
}

/// Leaves the column its codes, by which rows are still compared.
Column take_ids(Column& column) {
  return column.is_text ? text_column(column.name, column.codes, std::move(column.levels)) : as_factor(column);
}

/// The first row of each id.
std::vector<Row> distinct_patients(const SourceTable& source, const Column& ids, Problems& problems) {
  constexpr Row unseen = std::numeric_limits<Row>::max();
  std::vector<const Column*> columns;
  for (const Column& column : source.table.columns) columns.push_back(&column);
  std::vector<Row> first_row(ids.levels.size(), unseen);
  std::vector<Row> kept;
  std::vector<Row> nameless;
  std::vector<Row> repeats;
  std::vector<Row> clashes;
  kept.reserve(ids.size());
  for (Row row = 0; row < ids.size(); ++row) {
    if (ids.missing_at(row) || is_missing_code(ids.levels[ids.codes[row]])) {
      nameless.push_back(row);
    } else if (Row& first = first_row[ids.codes[row]]; first == unseen) {
      first = row;
      kept.push_back(row);
    } else {
      (compare_rows(columns, first, row) == 0 ? repeats : clashes).push_back(row);
    }
  }
  const auto first_line = [&](Row row) { return source.lines[first_row[ids.codes[row]]]; };
  problems.add(Severity::error, source, ids.name, nameless,
               [](Row) { return "the patient has no id. Fill it in, or delete the row."; });
  problems.add(Severity::error, source, ids.name, clashes, [&](Row row) {
    return fmt::format("patient {} is also in row {}, with other values. Keep one row a patient.", ids.text_at(row),
                       first_line(row));
  });
  problems.add(Severity::warning, source, "", repeats,
               [&](Row row) { return fmt::format("it repeats row {}, and counts once.", first_line(row)); });
  return kept;
}

/// The column that `option` names. Under its default name it may be absent, if it is not `needed`.
Column* role_column(SourceTable& source, const Settings& settings, const Option<std::string>& option, bool needed) {
  if (!needed && !settings.has(option)) return source.table.find(settings[option]);
  return &require_column(source, settings[option], fmt::format("Name the column with --{}.", option.name));
}

void read_outcomes(SourceTable& source, const Settings& settings, Need need, const Column& ids, Cohort& cohort,
                   Problems& problems) {
  const Column* time = role_column(source, settings, option::time_column, need == Need::outcomes);
  const Column* event = role_column(source, settings, option::event_column, need == Need::outcomes);
  const std::vector<double> absent(time == nullptr || event == nullptr ? ids.size() : 0, missing);
  cohort.time = time == nullptr ? absent : read_numbers(source, *time, "Give days from the index date.", problems);
  cohort.event = event == nullptr ? absent : read_deaths(source, *event, settings.given(option::death_value), problems);
  problems.add(Severity::error, source, cohort.time_column,
               rows_where(ids.size(), [&](Row row) { return cohort.time[row] < 0; }), [&](Row row) {
                 return fmt::format(
                     "patient {} has a time below 0: death or last contact comes before the index date. Correct the "
                     "index date, or delete the row.",
                     ids.text_at(row));
               });
  if (need != Need::outcomes || time == nullptr || event == nullptr) return;
  if (const auto code = settings.given(option::death_value); code && std::ranges::count(cohort.event, 1.0) == 0) {
    problems.add(Severity::error, source, event->name,
                 fmt::format("nobody has the --death-value '{}'.{}", *code, suggest(*code, as_factor(*event).levels)));
  }
  for (const Column* column : {time, event}) {
    problems.add(Severity::warning, source, column->name,
                 rows_where(ids.size(), [&](Row row) { return column->missing_at(row); }),
                 [](Row) { return "there is no value, so the patient is left out of fitting and evaluation."; });
  }
}

std::vector<double> read_other_outcome(SourceTable& source, const Settings& settings, Problems& problems) {
  const Column& column = *role_column(source, settings, option::outcome, true);
  problems.add(Severity::warning, source, column.name,
               rows_where(column.size(), [&](Row row) { return column.missing_at(row); }),
               [](Row) { return "there is no value, so the patient is left out."; });
  const bool is_event = same_name(column.name, settings[option::event_column]);
  return read_deaths(source, column, is_event ? settings.given(option::death_value) : std::nullopt, problems,
                     is_event ? name_the_death : "Recode the column as 1 and 0.");
}

/// The column of entries or weights that `option` names, if any.
std::vector<double> read_non_negative(SourceTable& source, const Settings& settings, const Option<std::string>& option,
                                      Problems& problems) {
  if (!settings.has(option)) return {};
  const Column& column = *role_column(source, settings, option, true);
  std::vector<double> values = read_numbers(source, column, "Give a number from 0 up.", problems);
  const auto is_unusable = [&](Row row) { return column.missing_at(row) || values[row] < 0; };
  problems.add(Severity::error, source, column.name, rows_where(values.size(), is_unusable),
               [&](Row) { return fmt::format("--{} needs a number from 0 up for every patient.", option.name); });
  return values;
}

void read_entries_and_weights(SourceTable& source, const Settings& settings, const Column& ids, Cohort& cohort,
                              Problems& problems) {
  cohort.entry = read_non_negative(source, settings, option::entry_column, problems);
  cohort.weight = read_non_negative(source, settings, option::weight_column, problems);
  problems.add(Severity::error, source, settings.given(option::entry_column).value_or(""),
               rows_where(cohort.entry.size(), [&](Row row) { return cohort.entry[row] > cohort.time[row]; }),
               [&](Row row) {
                 return fmt::format("patient {} enters after death or last contact. Count both from the index date.",
                                    ids.text_at(row));
               });
}

}  // namespace

Cohort read_patients(SourceTable source, const Settings& settings, Need need, bool has_records, Problems& problems) {
  Cohort cohort{.file = source.file,
                .id_column = settings[option::id_column],
                .time_column = settings[option::time_column],
                .event_column = settings[option::event_column],
                .outcome_column = settings.given(option::outcome).value_or("")};
  if (same_name(cohort.time_column, cohort.event_column)) {
    refuse("--time-column and --event-column both name '{}'. Name two columns.", cohort.time_column);
  }
  if (source.table.rows() == 0) throw TableError(source, 0, "there are no patients. Add a row for each.");
  Column* id_column = role_column(source, settings, option::id_column, has_records);
  Column ids = id_column == nullptr ? numbered_ids(cohort.id_column, source.table.rows()) : take_ids(*id_column);
  for (Column& column : source.table.columns) {
    if (&column == id_column) continue;
    settle_type(column);
    tidy_levels(source, column, problems);
  }
  const std::vector<Row> distinct = distinct_patients(source, ids, problems);
  cohort.index_date = convert_patient_dates(source, ids, settings, problems);
  read_outcomes(source, settings, settings.has(option::outcome) ? Need::covariates_only : need, ids, cohort, problems);
  if (const auto date = settings.given(option::deaths_complete_to)) follow_to_date(cohort, source, *date, problems);
  for (std::size_t row = 0; need == Need::living && has_records && row < cohort.time.size(); ++row) {
    if (cohort.event[row] == 0) cohort.time[row] = infinity;
  }
  if (settings.has(option::outcome)) cohort.outcome = read_other_outcome(source, settings, problems);
  cohort.before_death = settings.given(option::before_death).value_or(infinity);
  read_entries_and_weights(source, settings, ids, cohort, problems);

  cohort.lines = std::move(source.lines);
  cohort.ids.resize(ids.size());
  for (const Row row : distinct) cohort.ids[row] = std::move(ids.levels[ids.codes[row]]);
  cohort.covariates = std::move(source.table);
  for (const std::string& role :
       {cohort.id_column, cohort.time_column, cohort.event_column, settings.given(option::entry_column).value_or(""),
        settings.given(option::weight_column).value_or(""), settings.given(option::outcome).value_or("")}) {
    std::erase_if(cohort.covariates.columns, [&](const Column& column) { return same_name(column.name, role); });
  }
  keep_patients(cohort, distinct);
  return cohort;
}

void keep_patients(Cohort& cohort, std::span<const Row> patients) {
  if (patients.size() < cohort.size()) cohort = take(cohort, patients);
  double least = 1;
  for (const double time : cohort.time) least = time > 0 ? std::min(least, time) : least;
  cohort.follow_up_of_zero = least / 2;
}

}  // namespace prognosa
