#include "prognosa/features/factors.h"

#include <algorithm>
#include <numeric>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"

namespace prognosa {

std::vector<std::string> levels_named(const Expression& constants) {
  const bool is_list = constants.is_call("c") && !constants.arguments.empty();
  std::vector<std::string> levels;
  for (const Expression& item : is_list ? std::span(constants.arguments) : std::span(&constants, 1)) {
    const bool is_text = item.kind == Expression::Kind::text;
    if (!is_text && !parse_number(item.source)) refuse("a level goes in quotes: write '{}' with them.", item.source);
    levels.push_back(is_text ? item.word : item.source);
  }
  return levels;
}

Column relevel(Column factor, std::string_view reference) {
  const std::int32_t first = find_level(factor.levels, reference);
  if (first == no_level) return factor;
  std::vector<std::int32_t> new_codes(factor.levels.size());
  std::iota(new_codes.begin(), new_codes.end(), 0);
  std::rotate(new_codes.begin(), new_codes.begin() + 1, new_codes.begin() + first + 1);
  std::rotate(factor.levels.begin(), factor.levels.begin() + first, factor.levels.begin() + first + 1);
  recode(factor.codes, new_codes);
  return factor;
}

Column cut(std::span<const double> values, const Arguments& arguments, const Expression& call) {
  std::vector<double> breaks = constant_numbers(arguments["breaks"], call);
  std::ranges::sort(breaks);
  if (breaks.size() < 2 || std::ranges::adjacent_find(breaks) != breaks.end()) {
    refuse("'{}' needs two or more different breaks, such as cut(age, c(0, 60, 75, Inf)).", call.source);
  }
  const bool right = arguments.number("right").value_or(1) != 0;
  const bool closed_at_both_ends = arguments.number("include.lowest").value_or(0) != 0;
  const auto intervals = std::ssize(breaks) - 1;

  Column factor = text_column("", {}, {});
  for (std::ptrdiff_t k = 0; k < intervals; ++k) {
    const bool holds_lower = !right || (closed_at_both_ends && k == 0);
    const bool holds_upper = right || (closed_at_both_ends && k == intervals - 1);
    factor.levels.push_back(
        fmt::format("{}{},{}{}", holds_lower ? '[' : '(', breaks[k], breaks[k + 1], holds_upper ? ']' : ')'));
  }
  for (const double value : values) {
    auto k = (right ? std::ranges::lower_bound(breaks, value) : std::ranges::upper_bound(breaks, value)) -
             breaks.begin() - 1;
    if (closed_at_both_ends && (value == breaks.front() || value == breaks.back()))
      k = std::clamp<std::ptrdiff_t>(k, 0, intervals - 1);
    factor.codes.push_back(is_missing(value) || k < 0 || k >= intervals ? no_level : static_cast<std::int32_t>(k));
  }
  return factor;
}

bool is_logical(const Column& column) {
  return column.is_text && std::ranges::all_of(column.levels, [](const std::string& level) {
           return same_name(level, "true") || same_name(level, "false");
         });
}

bool compares_levels(const Column& column, const Expression& other) {
  return other.kind == Expression::Kind::text || (column.is_text && !is_logical(column));
}

std::vector<double> has_level(const Column& factor, std::span<const std::string> levels) {
  std::vector<double> by_level;
  for (const std::string& level : factor.levels) by_level.push_back(find_level(levels, level) == no_level ? 0 : 1);
  return map_levels(factor, by_level);
}

}  // namespace prognosa
