#include "prognosa/cohort/record_tables.h"

#include <algorithm>

#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/units.h"

// Until a series is finished, its `line` holds the rows of its table.
namespace prognosa {
namespace {

/// What tells one record from another, beside its patient, time and value.
struct RecordCells {
  const Column* units = nullptr;
  std::span<const UnitConversion> conversions;
  std::vector<const Column*> others;
};

/// Puts each patient's records in order of time, and moves the rows that repeat an earlier one to `repeats`.
void put_in_order(Series& series, std::span<const Column* const> others, std::vector<Row>& repeats) {
  const auto before = [&](Row a, Row b) {
    if (series.patient[a] != series.patient[b]) return series.patient[a] < series.patient[b];
    if (series.time[a] != series.time[b]) return series.time[a] < series.time[b];
    if (!series.value.empty() && series.value[a] != series.value[b]) return series.value[a] < series.value[b];
    return compare_rows(others, series.line[a], series.line[b]) < 0;
  };
  Row next = 1;
  while (next < series.time.size() && before(next - 1, next)) ++next;
  if (next >= series.time.size()) return;

  std::vector<Row> order = all_rows(series.time.size());
  for (auto begin = order.begin(), end = begin; begin != order.end(); begin = end) {
    end = std::find_if(begin, order.end(), [&](Row i) { return series.patient[i] != series.patient[*begin]; });
    if (!std::is_sorted(begin, end, before)) std::stable_sort(begin, end, before);
  }
  std::size_t kept = 0;
  for (const Row i : order) {
    if (kept > 0 && !before(order[kept - 1], i)) {
      repeats.push_back(series.line[i]);
    } else {
      order[kept++] = i;
    }
  }
  order.resize(kept);
  series.patient = take(series.patient, order);
  series.time = take(series.time, order);
  series.line = take(series.line, order);
  if (!series.value.empty()) series.value = take(series.value, order);
}

Records finish(std::vector<Series> all, const SourceTable& source, const RecordCells& cells, Problems& problems) {
  std::vector<std::vector<Row>> repeats(all.size());
  parallel_for(all.size(), [&](std::size_t s) {
    Series& series = all[s];
    put_in_order(series, cells.others, repeats[s]);
    if (cells.units != nullptr) settle_units(series, take(*cells.units, series.line), cells.conversions);
    for (Row& row : series.line) row = source.lines[row];
  });
  std::vector<Row> all_repeats;
  for (const std::vector<Row>& some : repeats) all_repeats.insert(all_repeats.end(), some.begin(), some.end());
  std::ranges::sort(all_repeats);
  all_repeats.erase(std::ranges::unique(all_repeats).begin(), all_repeats.end());
  problems.add(Severity::warning, source, "", all_repeats, [](Row) { return "a repeated record counts once."; });
  return {source.file, std::move(all)};
}

/// Deals the rows out to a series for each name: a counting sort. Events have no `values`.
std::vector<Series> deal_out(const Timeline& timeline, const Column& names, std::span<const double> values) {
  const Shards shards(timeline.size(), std::max<std::size_t>(1U << 16U, 4 * names.levels.size()), 8);
  const auto for_each_record = [&](auto use) {
    parallel_for(shards.size(), [&](std::size_t shard) {
      timeline.for_each(shards[shard], [&](Row row, Row patient, double time) {
        if (names.codes[row] != no_level && (values.empty() || !is_missing(values[row]))) use(shard, row, patient, time);
      });
    });
  };
  constexpr std::size_t padding = 16;  // so that two threads' counts share no cache line
  std::vector next(shards.size(), std::vector<Row>(names.levels.size() + padding));
  for_each_record([&](std::size_t shard, Row row, Row, double) { ++next[shard][names.codes[row]]; });
  std::vector<Series> all(names.levels.size());
  parallel_for(all.size(), [&](std::size_t s) {
    Row count = 0;
    for (std::vector<Row>& own : next) count += std::exchange(own[s], count);
    all[s] = {.name = names.levels[s], .patient = std::vector<Row>(count), .time = std::vector<double>(count),
              .value = std::vector<double>(values.empty() ? 0 : count), .line = std::vector<Row>(count)};
  });
  for_each_record([&](std::size_t shard, Row row, Row patient, double time) {
    Series& series = all[names.codes[row]];
    const Row place = next[shard][names.codes[row]]++;
    series.patient[place] = patient;
    series.time[place] = time;
    series.line[place] = row;
    if (!values.empty()) series.value[place] = values[row];
  });
  return all;
}

Records read_long_form(SourceTable& source, const Timeline& timeline, Column& names, const Column* values, RecordCells cells,
                       const Mapping& mapping, Problems& problems) {
  names = as_factor(std::move(names));
  for (std::string& level : names.levels) level = mapping.renamed(level);
  tidy_levels(source, names, problems);
  for (const Column& column : source.table.columns) {
    if (!timeline.holds(column) && &column != &names && &column != values) cells.others.push_back(&column);
  }
  problems.add(Severity::warning, source, names.name, rows_where(names.size(), [&](Row row) { return names.missing_at(row); }),
               [](Row) { return "a record with no name is left out."; });
  return finish(deal_out(timeline, names, values == nullptr ? std::span<const double>() : values->numbers), source, cells, problems);
}

void make_numeric(const SourceTable& source, Column& values, Problems& problems) {
  if (values.is_text) values = number_column(values.name, read_lab_values(source, values, problems));
}

Records read_wide_form(SourceTable& source, const Timeline& timeline, const Mapping& mapping, Problems& problems) {
  std::vector<const Column*> columns;
  for (Column& column : source.table.columns) {
    if (timeline.holds(column) || same_name(column.name, "date")) continue;
    make_numeric(source, column, problems);
    columns.push_back(&column);
  }
  std::vector<Series> all(columns.size());
  parallel_for(all.size(), [&](std::size_t s) {
    Series& series = all[s];
    series.name = mapping.renamed(columns[s]->name);
    timeline.for_each({0, timeline.size()}, [&](Row row, Row patient, double time) {
      if (is_missing(columns[s]->numbers[row])) return;
      series.patient.push_back(patient);
      series.time.push_back(time);
      series.value.push_back(columns[s]->numbers[row]);
      series.line.push_back(row);
    });
  });
  return finish(std::move(all), source, {}, problems);
}

}  // namespace

Records read_measurements(SourceTable source, const Cohort& cohort, const PatientIndex& index, const CohortQuery& query, Problems& problems) {
  const Timeline timeline(source, cohort, index, query.settings, problems);
  if (source.table.find("name") == nullptr && source.table.find("value") == nullptr)
    return read_wide_form(source, timeline, query.mapping, problems);
  constexpr std::string_view forms = "Give the columns name and value, or else one column for each measurement.";
  Column& names = require_column(source, "name", forms);
  Column& values = require_column(source, "value", forms);
  make_numeric(source, values, problems);
  Column* units = source.table.find("unit");
  if (units != nullptr) {
    *units = as_factor(std::move(*units));
    tidy_levels(source, *units, problems);
  }
  return read_long_form(source, timeline, names, &values, {units, query.mapping.units}, query.mapping, problems);
}

Records read_events(SourceTable source, const Cohort& cohort, const PatientIndex& index, const CohortQuery& query, Problems& problems) {
  const Timeline timeline(source, cohort, index, query.settings, problems);
  Column& names = require_column(source, "name", "Each event needs a name, or its codes in the columns dx1, dx2 and so on.");
  return read_long_form(source, timeline, names, nullptr, {}, query.mapping, problems);
}

}  // namespace prognosa
