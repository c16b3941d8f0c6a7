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
  const Mapping* mapping = nullptr;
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
    if (cells.units != nullptr) settle_units(series, take(*cells.units, series.line), *cells.mapping);
    for (Row& row : series.line) row = source.lines[row];
  });
  std::vector<Row> all_repeats;
  for (const std::vector<Row>& some : repeats) all_repeats.insert(all_repeats.end(), some.begin(), some.end());
  std::ranges::sort(all_repeats);
  all_repeats.erase(std::ranges::unique(all_repeats).begin(), all_repeats.end());
  problems.add(Severity::warning, source, "", all_repeats, [](Row) { return "a repeated record counts once."; });
  return {source.file, std::move(all)};
}

/// Deals the rows out to a series for each name: a counting sort. It goes a column at a time and uses its arguments up,
/// so that each new column takes the memory of an old one. Events have no `values`.
std::vector<Series> deal_out(Timeline& timeline, Column& names, std::vector<double> values) {
  const Shards shards(timeline.size(), std::max<std::size_t>(1U << 16U, 4 * names.levels.size()), 8);
  constexpr std::size_t padding = 16;  // so that two threads' counts share no cache line
  std::vector starts(shards.size(), std::vector<Row>(names.levels.size() + padding));
  parallel_for(shards.size(), [&](std::size_t shard) {
    timeline.for_each(shards[shard], [&](Row row) {
      if (!timeline.is_usable(row) || (!values.empty() && is_missing(values[row]))) names.codes[row] = no_level;
      if (names.codes[row] != no_level) ++starts[shard][names.codes[row]];
    });
  });
  std::vector<Series> all(names.levels.size());
  std::vector<Row> sizes(all.size());
  for (std::size_t s = 0; s < all.size(); ++s) {
    all[s].name = names.levels[s];
    for (std::vector<Row>& own : starts) own[s] = std::exchange(sizes[s], sizes[s] + own[s]);
  }
  const auto deal = [&](auto column, auto cell_of) {
    parallel_for(all.size(), [&](std::size_t s) { (all[s].*column).resize(sizes[s]); });
    parallel_for(shards.size(), [&](std::size_t shard) {
      std::vector<Row> next = starts[shard];
      timeline.for_each(shards[shard], [&](Row row) {
        if (const std::int32_t name = names.codes[row]; name != no_level)
          (all[name].*column)[next[name]++] = cell_of(row);
      });
    });
  };
  if (!values.empty()) deal(&Series::value, [&](Row row) { return values[row]; });
  values = std::vector<double>();
  deal(&Series::time, [&](Row row) { return timeline.time[row]; });
  timeline.time = std::vector<double>();
  deal(&Series::patient, [&](Row row) { return static_cast<Row>(timeline.patient_of(row)); });
  deal(&Series::line, std::identity());
  return all;
}

Records read_long_form(SourceTable& source, Timeline& timeline, Column& names, Column* values, RecordCells cells,
                       const Mapping& mapping, Problems& problems) {
  names = as_factor(std::move(names));
  for (std::string& level : names.levels) level = mapping.renamed(level);
  tidy_levels(source, names, problems);
  for (const Column& column : source.table.columns) {
    if (!timeline.holds(column) && &column != &names && &column != values) cells.others.push_back(&column);
  }
  problems.add(Severity::warning, source, names.name,
               rows_where(names.size(), [&](Row row) { return names.missing_at(row); }),
               [](Row) { return "a record with no name is left out."; });
  return finish(deal_out(timeline, names, values == nullptr ? std::vector<double>() : std::move(values->numbers)),
                source, cells, problems);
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
    timeline.for_each({0, timeline.size()}, [&](Row row) {
      if (is_missing(columns[s]->numbers[row]) || !timeline.is_usable(row)) return;
      series.patient.push_back(static_cast<Row>(timeline.patient_of(row)));
      series.time.push_back(timeline.time[row]);
      series.value.push_back(columns[s]->numbers[row]);
      series.line.push_back(row);
    });
  });
  return finish(std::move(all), source, {}, problems);
}

}  // namespace

Records read_measurements(SourceTable source, const Cohort& cohort, const PatientIndex& index, const CohortQuery& query,
                          Problems& problems) {
  Timeline timeline(source, cohort, index, query.settings, problems);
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
  return read_long_form(source, timeline, names, &values, {units, &query.mapping}, query.mapping, problems);
}

Records read_events(SourceTable source, const Cohort& cohort, const PatientIndex& index, const CohortQuery& query,
                    Problems& problems) {
  Timeline timeline(source, cohort, index, query.settings, problems);
  Column& names =
      require_column(source, "name", "Each event needs a name, or its codes in the columns dx1, dx2 and so on.");
  return read_long_form(source, timeline, names, nullptr, {}, query.mapping, problems);
}

}  // namespace prognosa
