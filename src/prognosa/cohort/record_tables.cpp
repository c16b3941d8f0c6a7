#include "prognosa/cohort/record_tables.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/date_columns.h"
#include "prognosa/cohort/known_labs.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

/// Whose each row of a record table is, and when.
struct Timeline {
  std::string id_column;
  std::string time_column;
  std::vector<std::int32_t> patient;
  std::vector<double> time;
  std::vector<Row> usable;  ///< By patient.

  bool holds(const Column& column) const { return column.name == id_column || column.name == time_column; }

  /// Its time of day tells records apart, but it is no measurement.
  static bool is_date(const Column& column) { return same_name(column.name, "date"); }
};

void report_unknown(const SourceTable& source, const Column& ids, const std::vector<Row>& unknown, const Cohort& cohort,
                    Problems& problems) {
  if (unknown.size() * 2 > ids.size()) {
    problems.add(Severity::error, source, ids.name,
                 fmt::format("{} of the {} rows of {} are of patients who are not in {}, such as '{}' in row {}. Check "
                             "that both tables spell ids alike: 007, 7 and 7.0 are three ids.",
                             with_thousands(unknown.size()), with_thousands(ids.size()), source.table.name, cohort.file,
                             ids.text_at(unknown.front()), source.lines[unknown.front()]));
    return;
  }
  problems.add(Severity::warning, source, ids.name, unknown,
               [&](Row) { return fmt::format("the patient is not in {}, so the record is left out.", cohort.file); });
}

bool is_of_clock_times(const Column& column) {
  return column.is_text && std::ranges::all_of(column.levels, [](const std::string& level) {
           return level.find(':') != std::string::npos;
         });
}

std::vector<double> days_from_index(const SourceTable& source, const Column& dates, const Cohort& cohort,
                                    std::span<const std::int32_t> patients, const Settings& settings,
                                    Problems& problems) {
  if (cohort.index_date.empty() && dates.size() > 0)
    throw TableError(source, 0,
                     fmt::format("its records have dates, and {} has no column index_date to count them from. Add it.",
                                 cohort.file));
  std::vector<double> days = std::move(read_dates(source, std::array{&dates}, settings, problems).front());
  for (std::size_t row = 0; row < days.size(); ++row)
    days[row] -= patients[row] < 0 ? missing : cohort.index_date[patients[row]];
  return days;
}

Timeline read_timeline(SourceTable& source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
                       Problems& problems) {
  const Column& ids = require_column(source, cohort.id_column, "Name the column with --id-column.");
  const bool renamed = source.table.find("time") == nullptr && source.table.find(cohort.time_column) != nullptr;
  const Column* days = source.table.find(renamed ? cohort.time_column : "time");
  const Column* dates = source.table.find("date");
  const bool is_dated = dates != nullptr && (days == nullptr || is_of_clock_times(*days));
  const Column& times =
      is_dated ? *dates
               : require_column(source, renamed ? cohort.time_column : "time",
                                "Each record needs its date, or its time in days from the patient's index date.");
  Timeline timeline{
      .id_column = ids.name, .time_column = days == nullptr ? "" : days->name, .patient = index.patients_of(ids)};
  timeline.time =
      is_dated ? days_from_index(source, times, cohort, timeline.patient, settings, problems)
               : read_numbers(source, times, "Give days from the index date, or name the column date.", problems);
  std::vector<Row> unknown;
  std::vector<Row> undated;
  std::vector<Row> late;
  timeline.usable = rows_where(ids.size(), [&](Row row) {
    const std::int32_t patient = timeline.patient[row];
    if (patient == PatientIndex::unknown) unknown.push_back(row);
    if (patient < 0) return false;
    if (is_dated ? is_missing(timeline.time[row]) : times.missing_at(row)) undated.push_back(row);
    if (timeline.time[row] > cohort.time[patient]) late.push_back(row);
    return !is_missing(timeline.time[row]) && !(timeline.time[row] > cohort.time[patient]);
  });
  report_unknown(source, ids, unknown, cohort, problems);
  problems.add(Severity::warning, source, times.name, undated,
               [](Row) { return "a record with no time is left out."; });
  problems.add(Severity::warning, source, times.name, late,
               [](Row) { return "a record after death or last contact is left out."; });
  if (!std::ranges::is_sorted(timeline.usable, {}, [&](Row row) { return timeline.patient[row]; })) {
    timeline.usable = group_by_key(timeline.usable, timeline.patient, cohort.size());
  }
  return timeline;
}

/// What tells one record from another.
struct RecordCells {
  const std::vector<double>* values = nullptr;  ///< Null for events.
  const Column* units = nullptr;
  std::vector<const Column*> others;
};

std::vector<std::string> distinct_units(const Column& units, std::span<const Row> rows) {
  std::vector<bool> seen(units.levels.size());
  for (const Row row : rows) {
    if (!units.missing_at(row)) seen[units.codes[row]] = true;
  }
  return take(units.levels,
              rows_where(seen.size(), [&](Row level) { return seen[level] && !is_missing_code(units.levels[level]); }));
}

/// Converts to the commonest of the records' `units`, if every record has one and all are known.
void convert_to_one_unit(const Column& units, Series& series) {
  const KnownLab* lab = find_known_lab(series.name);
  if (lab == nullptr) return;
  const std::vector<std::size_t> counts = level_counts(units);
  const std::string& commonest =
      units.levels[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())];
  std::vector<double> by_unit;
  for (const std::string& unit : units.levels) by_unit.push_back(lab->factor(unit, commonest).value_or(missing));
  const std::vector<double> factors = map_levels(units, by_unit);
  if (std::ranges::any_of(factors, is_missing)) return;
  std::ranges::transform(series.value, factors, series.value.begin(), std::multiplies());
  series.units = {commonest};
}

/// `rows` are by patient. Rows that repeat an earlier one go to `repeats`.
Series make_series(std::string name, std::vector<Row> rows, const SourceTable& source, const Timeline& timeline,
                   const RecordCells& cells, std::vector<Row>& repeats) {
  if (cells.values != nullptr) std::erase_if(rows, [&](Row row) { return is_missing((*cells.values)[row]); });
  const auto before = [&](Row a, Row b) {
    if (timeline.patient[a] != timeline.patient[b]) return timeline.patient[a] < timeline.patient[b];
    if (timeline.time[a] != timeline.time[b]) return timeline.time[a] < timeline.time[b];
    if (cells.values != nullptr && (*cells.values)[a] != (*cells.values)[b])
      return (*cells.values)[a] < (*cells.values)[b];
    return compare_rows(cells.others, a, b) < 0;
  };
  if (std::ranges::adjacent_find(rows, std::not_fn(before)) != rows.end()) {
    for (auto begin = rows.begin(), end = begin; begin != rows.end(); begin = end) {
      end = std::find_if(begin, rows.end(), [&](Row row) { return timeline.patient[row] != timeline.patient[*begin]; });
      if (!std::is_sorted(begin, end, before)) std::stable_sort(begin, end, before);
    }
    std::size_t kept = 0;
    for (const Row row : rows) {
      if (kept > 0 && !before(rows[kept - 1], row)) {
        repeats.push_back(row);
      } else {
        rows[kept++] = row;
      }
    }
    rows.resize(kept);
  }
  Series series{.name = std::move(name), .time = take(timeline.time, rows), .line = take(source.lines, rows)};
  series.patient.resize(rows.size());
  std::ranges::transform(rows, series.patient.begin(),
                         [&](Row row) { return static_cast<Row>(timeline.patient[row]); });
  if (cells.values != nullptr) series.value = take(*cells.values, rows);
  if (cells.units != nullptr) series.units = distinct_units(*cells.units, rows);
  if (series.units.size() > 1) convert_to_one_unit(take(*cells.units, rows), series);
  return series;
}

/// Makes `count` series at once, and reports their repeats.
Records make_records(const SourceTable& source, std::size_t count, Problems& problems,
                     const std::function<Series(std::size_t, std::vector<Row>&)>& make) {
  Records records{.file = source.file, .series = std::vector<Series>(count)};
  std::vector<std::vector<Row>> repeats(count);
  parallel_for(count, [&](std::size_t s) { records.series[s] = make(s, repeats[s]); });
  std::vector<Row> all_repeats;
  for (const std::vector<Row>& some : repeats) all_repeats.insert(all_repeats.end(), some.begin(), some.end());
  std::ranges::sort(all_repeats);
  all_repeats.erase(std::ranges::unique(all_repeats).begin(), all_repeats.end());
  problems.add(Severity::warning, source, "", all_repeats, [](Row) { return "a repeated record counts once."; });
  return records;
}

Records read_long_form(SourceTable& source, Timeline timeline, Column& names, RecordCells cells, Problems& problems) {
  names = as_factor(names);
  tidy_levels(source, names, problems);
  for (const Column& column : source.table.columns) {
    if (!timeline.holds(column) && &column != &names && !(cells.values != nullptr && same_name(column.name, "value"))) {
      cells.others.push_back(&column);
    }
  }
  const std::vector<Row> nameless = rows_where(names.size(), [&](Row row) { return names.missing_at(row); });
  problems.add(Severity::warning, source, names.name, nameless,
               [](Row) { return "a record with no name is left out."; });
  if (!nameless.empty()) std::erase_if(timeline.usable, [&](Row row) { return names.missing_at(row); });

  std::vector<Row> starts;
  const std::vector<Row> by_name = group_by_key(timeline.usable, names.codes, names.levels.size(), &starts);
  return make_records(source, names.levels.size(), problems, [&](std::size_t s, std::vector<Row>& repeats) {
    return make_series(names.levels[s], {by_name.begin() + starts[s], by_name.begin() + starts[s + 1]}, source,
                       timeline, cells, repeats);
  });
}

Records read_wide_form(const SourceTable& source, const Timeline& timeline, Problems& problems) {
  std::vector<const Column*> columns;
  for (const Column& column : source.table.columns) {
    if (!timeline.holds(column) && !Timeline::is_date(column)) columns.push_back(&column);
  }
  std::ranges::sort(columns, {}, &Column::name);
  std::vector<std::vector<double>> parsed(columns.size());
  for (std::size_t s = 0; s < columns.size(); ++s) {
    if (columns[s]->is_text) parsed[s] = read_lab_values(source, *columns[s], problems);
  }
  return make_records(source, columns.size(), problems, [&](std::size_t s, std::vector<Row>& repeats) {
    const RecordCells cells{.values = columns[s]->is_text ? &parsed[s] : &columns[s]->numbers};
    return make_series(columns[s]->name, timeline.usable, source, timeline, cells, repeats);
  });
}

}  // namespace

PatientIndex::PatientIndex(const Cohort& cohort, std::span<const std::string> filtered_ids)
    : patient_of_(cohort.size() + filtered_ids.size()) {
  for (Row patient = 0; patient < cohort.size(); ++patient) patient_of_.emplace(cohort.ids[patient], patient);
  for (const std::string& id : filtered_ids) patient_of_.emplace(id, filtered_out);
}

std::vector<std::int32_t> PatientIndex::patients_of(const Column& ids) const {
  static_assert(unknown == no_level);
  if (!ids.is_text) return patients_of(as_factor(ids));
  std::vector<std::int32_t> by_level;
  for (const std::string& id : ids.levels) {
    const auto found = patient_of_.find(id);
    by_level.push_back(found == patient_of_.end() ? unknown : found->second);
  }
  std::vector<std::int32_t> patients = ids.codes;
  recode(patients, by_level);
  return patients;
}

Records read_measurements(SourceTable source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
                          Problems& problems) {
  Timeline timeline = read_timeline(source, cohort, index, settings, problems);
  if (source.table.find("name") == nullptr && source.table.find("value") == nullptr) {
    return read_wide_form(source, timeline, problems);
  }
  constexpr std::string_view forms = "Give the columns name and value, or else one column for each measurement.";
  Column& names = require_column(source, "name", forms);
  const std::vector<double> values = read_lab_values(source, require_column(source, "value", forms), problems);
  Column* units = source.table.find("unit");
  if (units != nullptr) {
    *units = as_factor(*units);
    tidy_levels(source, *units, problems);
  }
  return read_long_form(source, std::move(timeline), names, {.values = &values, .units = units}, problems);
}

Records read_events(SourceTable source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
                    Problems& problems) {
  Timeline timeline = read_timeline(source, cohort, index, settings, problems);
  Column& names = require_column(source, "name", "Each event needs a name.");
  return read_long_form(source, std::move(timeline), names, {}, problems);
}

}  // namespace prognosa
