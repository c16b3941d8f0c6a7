#include "prognosa/cohort/cohort.h"

#include <algorithm>
#include <bit>

#include "prognosa/base/error.h"
#include "prognosa/base/random.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/event_groups.h"

namespace prognosa {

IndexRange Series::of_patient(Row index) const {
  const auto found = std::ranges::equal_range(patient, index);
  return {static_cast<std::size_t>(found.begin() - patient.begin()),
          static_cast<std::size_t>(found.end() - patient.begin())};
}

const Series* Records::find(std::string_view name) const {
  const auto found = std::ranges::find_if(series, [&](const Series& s) { return same_name(s.name, name); });
  return found == series.end() ? nullptr : &*found;
}

std::size_t Records::size() const {
  std::size_t count = 0;
  for (const Series& one : series) count += one.time.size();
  return count;
}

Condition Condition::parse(std::string_view text) {
  const std::size_t equals = text.find('=');
  const std::string_view column = trim(text.substr(0, equals));
  if (equals == std::string_view::npos || column.empty() || trim(text.substr(equals + 1)).empty() ||
      column.find_last_of("!<>") == column.size() - 1) {
    refuse("'{}' is not a condition. The only form is COLUMN=VALUE, such as split=train.", text);
  }
  return {std::string(column), std::string(trim(text.substr(equals + 1)))};
}

const EventGroup* Cohort::find_group(std::string_view name) const {
  const auto found =
      std::ranges::find_if(event_groups, [&](const EventGroup& group) { return same_group_name(group.name, name); });
  return found == event_groups.end() ? nullptr : &*found;
}

const Column& Cohort::covariate(std::string_view name, std::string_view option) const {
  if (const Column* column = covariates.find(name)) return *column;
  if (same_name(name, time_column) || same_name(name, event_column)) {
    refuse("--{}: '{}' is the outcome, which is not known at the time of prediction. Name another column of {}.",
           option, name, file);
  }
  refuse("--{}: {} has no column '{}'.{}", option, file, name, suggest(name, covariates.column_names()));
}

std::vector<Row> Cohort::matching(const Condition& condition, std::string_view option) const {
  if (same_name(condition.column, id_column)) {
    return rows_where(size(), [&](Row patient) { return ids[patient] == condition.value; });
  }
  const Column& column = covariate(condition.column, option);
  if (column.is_text) {
    const std::int32_t level = find_level(column.levels, condition.value);
    return rows_where(size(), [&](Row patient) { return level != no_level && column.codes[patient] == level; });
  }
  const double value = parse_number(condition.value).value_or(missing);
  return rows_where(size(), [&](Row patient) { return column.numbers[patient] == value; });
}

std::vector<Row> Cohort::require_matching(const Condition& condition, std::string_view option) const {
  std::vector<Row> patients = matching(condition, option);
  if (!patients.empty()) return patients;
  const Column* column = covariates.find(condition.column);
  refuse("--{} {} matches nobody in {}.{}", option, condition.text(), file,
         column != nullptr && column->is_text ? suggest(condition.value, column->levels) : " Check the value.");
}

std::uint64_t Cohort::fingerprint(Row patient) const {
  std::uint64_t hash = std::bit_cast<std::uint64_t>(time[patient]) + static_cast<std::uint64_t>(event[patient]);
  for (const char c : ids[patient]) hash = hash * 1099511628211U + static_cast<unsigned char>(c);
  return mix_bits(hash);
}

std::uint64_t Cohort::digest(std::span<const Row> patients) const {
  std::uint64_t sum = 0;
  for (const Row patient : patients) sum += has_outcome(patient) ? fingerprint(patient) : 0;
  return sum;
}

}  // namespace prognosa
