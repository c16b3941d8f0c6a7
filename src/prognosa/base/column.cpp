#include "prognosa/base/column.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "prognosa/base/text.h"

namespace prognosa {

std::string Column::text_at(std::size_t row) const {
  if (missing_at(row)) return "";
  return is_text ? levels[codes[row]] : fmt::to_string(numbers[row]);
}

Column number_column(std::string name, std::vector<double> numbers) {
  return {.name = std::move(name), .numbers = std::move(numbers)};
}

Column text_column(std::string name, std::vector<std::int32_t> codes, std::vector<std::string> levels) {
  return {.name = std::move(name), .is_text = true, .codes = std::move(codes), .levels = std::move(levels)};
}

Column take(const Column& column, std::span<const Row> rows) {
  return column.is_text ? text_column(column.name, take(column.codes, rows), column.levels)
                        : number_column(column.name, take(column.numbers, rows));
}

std::vector<Row> all_rows(std::size_t count) {
  std::vector<Row> rows(count);
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

Column as_factor(Column column) {
  if (column.is_text) return column;
  std::map<double, std::int32_t> code_of;
  for (const double value : column.numbers) {
    if (!is_missing(value)) code_of.try_emplace(value + 0.0);  // -0 + 0 is 0
  }
  Column factor = text_column(column.name, std::vector(column.size(), no_level), {});
  for (auto& [value, code] : code_of) {
    code = static_cast<std::int32_t>(factor.levels.size());
    factor.levels.push_back(fmt::to_string(value));
  }
  for (std::size_t row = 0; row < column.size(); ++row) {
    if (!column.missing_at(row)) factor.codes[row] = code_of[column.numbers[row]];
  }
  return factor;
}

std::vector<std::size_t> level_counts(const Column& factor) {
  std::vector<std::size_t> counts(factor.levels.size());
  for (const std::int32_t code : factor.codes) {
    if (code != no_level) ++counts[code];
  }
  return counts;
}

void recode(std::span<std::int32_t> codes, std::span<const std::int32_t> new_codes) {
  for (std::int32_t& code : codes) code = code == no_level ? no_level : new_codes[code];
}

std::int32_t find_level(std::span<const std::string> levels, std::string_view level) {
  auto found = std::ranges::find_if(levels, [&](const std::string& known) { return same_name(known, level); });
  if (const auto number = parse_number(level); number && found == levels.end()) {
    found = std::ranges::find_if(levels, [&](const std::string& known) { return parse_number(known) == number; });
  }
  return found == levels.end() ? no_level : static_cast<std::int32_t>(found - levels.begin());
}

}  // namespace prognosa
