#include "prognosa/cohort/date_columns.h"

#include <algorithm>
#include <array>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/cohort_options.h"

namespace prognosa {
namespace {

constexpr std::array date_names{"index_date", "death_date", "last_date"};

struct SpeltColumn {
  Column text;
  std::vector<std::optional<SpeltDate>> dates;  ///< By level.
};

/// By `--date-order`, or else by the days over 12. None if the dates could be read both ways.
std::optional<DateOrder> order_of(std::span<const SpeltColumn> columns, const Settings& settings) {
  if (settings.has(option::date_order)) return settings[option::date_order];
  std::size_t day_first = 0;
  std::size_t month_first = 0;
  for (const SpeltColumn& column : columns) {
    for (const auto& date : column.dates) {
      if (!date || !date->needs_order) continue;
      const bool can_be_day_first = date->day(DateOrder::dmy).has_value();
      if (can_be_day_first != date->day(DateOrder::mdy).has_value()) ++(can_be_day_first ? day_first : month_first);
    }
  }
  if (day_first + month_first == 0) return std::nullopt;
  return day_first >= month_first ? DateOrder::dmy : DateOrder::mdy;
}

/// What is wrong with a date, after its text. Empty if nothing is.
std::string fault_of(const std::optional<SpeltDate>& date, std::optional<DateOrder> order) {
  if (!date) return "is not a date. Write it as 2020-12-31, with all four digits of the year.";
  const auto day = date->day(order.value_or(DateOrder::dmy));
  if (!day && order && date->day(*order == DateOrder::dmy ? DateOrder::mdy : DateOrder::dmy))
    return fmt::format("is against the order of the table's other dates, which is {} first. Correct it.",
                       *order == DateOrder::dmy ? "day" : "month");
  if (!day) return "is a date that does not exist. Correct it.";
  if (is_placeholder_date(*day))
    return "is a placeholder, and no real date. If it means none, list it in --missing-codes.";
  if (date->needs_order && !order)
    return "could be day or month first, and no date in the table settles it. Give --date-order dmy or mdy.";
  return "";
}

std::vector<double> days_of(const SourceTable& source, const SpeltColumn& column, std::optional<DateOrder> order,
                            std::span<const double> absent, Problems& problems) {
  std::vector<double> by_level(column.dates.size(), missing);
  std::vector<std::string> faults(column.dates.size());
  for (std::size_t level = 0; level < by_level.size(); ++level) {
    const auto& date = column.dates[level];
    const double day = date ? date->day(order.value_or(DateOrder::dmy)).value_or(missing) : missing;
    if (std::ranges::count(absent, day) > 0 || is_missing_code(column.text.levels[level])) continue;
    faults[level] = fault_of(date, order);
    if (faults[level].empty()) by_level[level] = day;
  }
  const Column& text = column.text;
  problems.add(
      Severity::error, source, text.name,
      rows_where(text.size(), [&](Row row) { return !text.missing_at(row) && !faults[text.codes[row]].empty(); }),
      [&](Row row) { return fmt::format("'{}' {}", trim(text.text_at(row)), faults[text.codes[row]]); });
  return map_levels(text, by_level);
}

void warn_of_late_deaths(const SourceTable& source, std::span<const double> deaths, std::span<const double> lasts,
                         Problems& problems) {
  const std::size_t late = rows_where(deaths.size(), [&](Row row) { return deaths[row] > lasts[row]; }).size();
  if (late == 0) return;
  problems.add(Severity::warning, source, date_names[1],
               fmt::format("{} after the last contact. Following the dead for longer than the living inflates risk: if "
                           "every death is known up to "
                           "some date, give --deaths-complete-to.",
                           count_of(late, "death") + (late == 1 ? " is" : " are")));
}

}  // namespace

std::vector<std::vector<double>> read_dates(const SourceTable& source, std::span<const Column* const> columns,
                                            const Settings& settings, Problems& problems) {
  std::vector<SpeltColumn> spelt;
  for (const Column* column : columns) {
    SpeltColumn& own = spelt.emplace_back(
        column == nullptr ? text_column("", std::vector(source.lines.size(), no_level), {}) : as_factor(*column));
    own.dates.resize(own.text.levels.size());
    parallel_for(own.dates.size(),
                 [&](std::size_t level) { own.dates[level] = SpeltDate::parse(own.text.levels[level]); });
  }
  const std::optional<DateOrder> order = order_of(spelt, settings);
  std::vector<double> absent;  // in any spelling, and with any time of day
  for (const std::string& code : settings.given(option::missing_codes).value_or(std::vector<std::string>())) {
    if (const auto date = SpeltDate::parse(code))
      absent.push_back(date->day(order.value_or(DateOrder::dmy)).value_or(missing));
  }
  std::vector<std::vector<double>> days;
  for (const SpeltColumn& column : spelt) days.push_back(days_of(source, column, order, absent, problems));
  return days;
}

std::vector<double> convert_patient_dates(SourceTable& source, const Column& ids, const Settings& settings,
                                          Problems& problems) {
  Table& table = source.table;
  const bool has_deaths = table.find(date_names[1]) != nullptr;
  const bool needs_time =
      table.find(settings[option::time_column]) == nullptr && (has_deaths || table.find(date_names[2]) != nullptr);
  if (needs_time)
    require_column(source, date_names[0], "Follow-up counts from it. Add it, or give the days in a column named time.");
  // Dates that nothing uses are not read, so their faults stop nothing.
  const std::array<const Column*, 3> columns{table.find(date_names[0]),
                                             needs_time ? table.find(date_names[1]) : nullptr,
                                             needs_time ? table.find(date_names[2]) : nullptr};
  std::vector<std::vector<double>> days =
      columns[0] == nullptr ? std::vector<std::vector<double>>(1) : read_dates(source, columns, settings, problems);
  const bool has_lasts = columns[2] != nullptr;
  std::erase_if(table.columns, [&](const Column& column) {
    return std::ranges::any_of(date_names, [&](const char* name) { return same_name(name, column.name); });
  });
  if (!needs_time) return std::move(days[0]);

  const std::vector<double>& deaths = days[1];
  const bool is_complete = settings.has(option::deaths_complete_to);
  if (!has_lasts && !is_complete && std::ranges::any_of(deaths, is_missing))
    throw TableError(
        source, 0,
        "there is no column 'last_date', so the living have no follow-up. Add it, or give --deaths-complete-to.");
  Column time = number_column(settings[option::time_column], {});
  Column event = number_column(settings[option::event_column], {});
  for (std::size_t row = 0; row < deaths.size(); ++row) {
    const double last = is_complete ? std::max(days[0][row], settings[option::deaths_complete_to]) : days[2][row];
    time.numbers.push_back((is_missing(deaths[row]) ? last : deaths[row]) - days[0][row]);
    event.numbers.push_back(is_missing(deaths[row]) ? 0 : 1);
  }
  if (!is_complete) warn_of_late_deaths(source, deaths, days[2], problems);
  if (const Column* stated = table.find(event.name); stated != nullptr && has_deaths) {
    Problems reported_later;
    const std::vector<double> died = read_deaths(source, *stated, settings.given(option::death_value), reported_later);
    problems.add(Severity::error, source, stated->name,
                 rows_where(died.size(), [&](Row row) { return died[row] == 1 - event.numbers[row]; }), [&](Row row) {
                   return fmt::format(
                       "patient {} has {}. Correct one of them.", ids.text_at(row),
                       died[row] == 1 ? "died, but has no death_date" : "a death_date, but has not died");
                 });
  } else if (has_deaths) {
    table.columns.push_back(std::move(event));
  }
  table.columns.push_back(std::move(time));
  return std::move(days[0]);
}

void follow_to_date(Cohort& cohort, const SourceTable& source, double date, Problems& problems) {
  if (cohort.index_date.empty())
    refuse("--deaths-complete-to needs a column index_date in {}. Add it, or take the option out.", source.file);
  problems.add(Severity::warning, source, date_names[0],
               rows_where(cohort.time.size(), [&](Row row) { return cohort.index_date[row] > date; }), [](Row) {
                 return "it is after --deaths-complete-to, so the patient is left out of fitting and evaluation.";
               });
  for (std::size_t row = 0; row < cohort.time.size(); ++row) {
    const double limit = date - cohort.index_date[row];
    if (is_missing(cohort.event[row]) || (cohort.event[row] == 1 && !(cohort.time[row] > limit))) continue;
    cohort.time[row] = limit >= 0 ? limit : missing;
    cohort.event[row] = 0;
  }
}

}  // namespace prognosa
