#include "prognosa/cohort/cells.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <map>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

template <class Parse>
std::vector<double> parse_levels(const Column& text, Parse parse) {
  std::vector<double> by_level(text.levels.size());
  std::ranges::transform(text.levels, by_level.begin(), parse);
  return map_levels(text, by_level);
}

std::string_view without_limit_sign(std::string_view text) {
  for (const std::string_view sign : {"<=", ">=", "<", ">", "\xE2\x89\xA4", "\xE2\x89\xA5"}) {
    if (text.starts_with(sign)) return text.substr(std::min(text.size(), text.find_first_not_of(' ', sign.size())));
  }
  return text;
}

/// A number as a word processor or an East Asian keyboard may leave it: with a true minus sign, or wide digits.
double number_in(std::string_view text) {
  constexpr std::string_view minus_sign = "\xE2\x88\x92";
  std::string plain = fold_case(text);
  if (plain.starts_with(minus_sign)) plain.replace(0, minus_sign.size(), "-");
  const bool has_superscript =
      text.find('\xC2') != std::string_view::npos || text.find("\xE2\x81") != std::string_view::npos;
  return has_superscript ? missing : parse_number(plain).value_or(missing);  // folding would turn 10 squared into 102
}

/// As `$12.5`, `70 kg` and `45%` are.
bool is_number_with_unit(std::string_view text) {
  for (const std::string_view currency : {"$", "\xC2\xA3", "\xE2\x82\xAC"}) {
    if (text.starts_with(currency)) return looks_numeric(text.substr(currency.size()));
  }
  const std::size_t end = text.find_first_of(" %");
  return end != std::string_view::npos && looks_numeric(text.substr(0, end)) &&
         text.find_first_of(" -", end + 1) == std::string_view::npos;
}

/// Levels with one key are one level.
std::string level_key(std::string_view level) {
  return fold_case(level.size() > 1 && level.ends_with('.') ? level.substr(0, level.size() - 1) : level);
}

double death_code(const std::string& cell) {
  constexpr std::array<std::string_view, 3> dead{"true", "yes", "dead"};
  constexpr std::array<std::string_view, 3> alive{"false", "no", "alive"};
  const std::string word = fold_case(cell);
  if (parse_number(word) == 1 || std::ranges::count(dead, word) > 0) return 1;
  if (parse_number(word) == 0 || std::ranges::count(alive, word) > 0) return 0;
  return missing;
}

}  // namespace

void tidy_levels(const SourceTable& source, Column& column, Problems& problems) {
  if (!column.is_text) return;
  const std::vector<std::size_t> counts = level_counts(column);
  std::map<std::string, std::size_t> commonest;
  for (std::size_t level = 0; level < counts.size(); ++level) {
    std::size_t& best = commonest.try_emplace(level_key(column.levels[level]), level).first->second;
    if (counts[level] > counts[best] || (counts[level] == counts[best] && column.levels[level] < column.levels[best])) {
      best = level;
    }
  }
  std::vector<Row> kept;
  for (const auto& [folded, level] : commonest) kept.push_back(static_cast<Row>(level));
  std::ranges::sort(kept, [&](Row a, Row b) { return column.is_factor ? a < b : column.levels[a] < column.levels[b]; });
  std::vector<std::string> levels = take(column.levels, kept);
  std::vector<std::int32_t> place(counts.size());
  for (std::size_t k = 0; k < kept.size(); ++k) place[kept[k]] = static_cast<std::int32_t>(k);
  std::vector<std::int32_t> new_codes;
  for (const std::string& level : column.levels) new_codes.push_back(place[commonest[level_key(level)]]);
  if (levels.size() < column.levels.size()) {
    const auto spelling = [&](Row row) -> const std::string& { return levels[new_codes[column.codes[row]]]; };
    const auto respelt = [&](Row row) {
      return !column.missing_at(row) && spelling(row) != column.levels[column.codes[row]];
    };
    problems.add(Severity::warning, source, column.name, rows_where(column.size(), respelt), [&](Row row) {
      return fmt::format("'{}' is read as '{}', its commonest spelling.", column.text_at(row), spelling(row));
    });
  }
  recode(column.codes, new_codes);
  column.levels = std::move(levels);
}

void blank_codes(SourceTable& source, std::span<const std::string> codes, std::span<const std::string> spared,
                 Problems& problems) {
  std::vector<double> numbers;
  for (const std::string& code : codes) numbers.push_back(parse_number(code).value_or(missing));
  for (Column& column : source.table.columns) {
    if (std::ranges::any_of(spared, [&](const std::string& name) { return same_name(name, column.name); })) continue;
    std::vector<bool> is_code;
    for (const std::string& level : column.levels) is_code.push_back(find_level(codes, level) != no_level);
    const std::vector<Row> rows = rows_where(column.size(), [&](Row row) {
      return !column.missing_at(row) &&
             (column.is_text ? is_code[column.codes[row]] : std::ranges::count(numbers, column.numbers[row]) > 0);
    });
    problems.add(Severity::warning, source, column.name, rows, [&](Row row) {
      return fmt::format("'{}' is among --missing-codes, so it is no value.", column.text_at(row));
    });
    if (rows.empty()) continue;
    if (!column.is_text) {
      for (const Row row : rows) column.numbers[row] = missing;
      continue;
    }
    const std::vector<Row> kept = rows_where(is_code.size(), [&](Row level) { return !is_code[level]; });
    std::vector<std::int32_t> new_codes(is_code.size(), no_level);
    for (std::size_t k = 0; k < kept.size(); ++k) new_codes[kept[k]] = static_cast<std::int32_t>(k);
    recode(column.codes, new_codes);
    column.levels = take(column.levels, kept);
  }
}

void settle_type(Column& column) {
  const auto is_number = [](const std::string& level) { return !is_missing(number_in(level)); };
  if (column.is_text && !column.is_factor && std::ranges::all_of(column.levels, is_number))
    column = number_column(column.name, numbers_in(column));
}

std::vector<double> map_levels(const Column& text, std::span<const double> by_level) {
  std::vector<double> numbers(text.size());
  std::ranges::transform(text.codes, numbers.begin(),
                         [&](std::int32_t code) { return code == no_level ? missing : by_level[code]; });
  return numbers;
}

std::vector<double> numbers_in(const Column& text) { return parse_levels(text, number_in); }

std::vector<Row> rows_of_words(const Column& column, std::span<const double> numbers) {
  return rows_where(column.size(), [&](Row row) { return !column.missing_at(row) && is_missing(numbers[row]); });
}

bool is_mostly_numeric(const Column& text) {
  const std::vector<std::size_t> counts = level_counts(text);
  constexpr std::size_t most_doses = 12;  // a few, as 10 mg and 20 mg, are meant as levels
  std::size_t numeric = 0;
  std::size_t all = 0;
  for (std::size_t level = 0; level < counts.size(); ++level) {
    all += counts[level];
    const std::string& cell = text.levels[level];
    numeric += looks_numeric(cell) || parse_number(cell) || (counts.size() > most_doses && is_number_with_unit(cell))
                   ? counts[level]
                   : 0;
  }
  return numeric * 10 > all * 9;
}

bool holds_ids_or_dates(const Column& column) {
  constexpr std::size_t fewest = 20;
  constexpr double least_id = 1e5;
  const auto is_whole = [](double value) {
    return is_missing(value) || (value == std::floor(value) && value >= 0 && value < infinity);
  };
  if (column.is_text || !std::ranges::all_of(column.numbers, is_whole)) return false;
  std::vector<double> values = sorted_known(column.numbers);
  const std::size_t count = values.size();
  if (count < fewest) return false;
  values.erase(std::ranges::unique(values).begin(), values.end());
  const auto is_date = [](double value) {
    const auto date = value >= 18e6 && value < 23e6 ? SpeltDate::parse(fmt::format("{:.0f}", value)) : std::nullopt;
    return date && date->day(DateOrder::dmy);
  };
  const bool is_numbering = values.size() == count && values.back() - values.front() + 1 == static_cast<double>(count);
  const bool is_rounded = std::ranges::all_of(values, [](double value) { return std::fmod(value, 10) == 0; });
  return std::ranges::all_of(values, is_date) || is_numbering ||
         (!is_rounded && 20 * values.size() >= 19 * count && quantile(values, 0.5) >= least_id);
}

std::string describe_not_a_number(std::string_view text) {
  if (!looks_numeric(text))
    return fmt::format("'{}' is not a number{}.", text,
                       is_number_with_unit(text) ? " until its unit is taken out" : "");
  return fmt::format(
      "'{}' could be read in more than one way. Leave out thousands separators, or name the decimal mark with "
      "--decimal.",
      trim(text));
}

std::vector<double> read_numbers(const SourceTable& source, const Column& column, std::string_view remedy,
                                 Problems& problems) {
  const auto is_infinite = [](double value) { return std::isinf(value); };
  if (!column.is_text && std::ranges::none_of(column.numbers, is_infinite)) return column.numbers;
  std::vector<double> numbers = column.is_text ? numbers_in(column) : column.numbers;
  std::ranges::replace_if(numbers, is_infinite, missing);
  problems.add(Severity::error, source, column.name, rows_of_words(column, numbers),
               [&](Row row) { return fmt::format("{} {}", describe_not_a_number(column.text_at(row)), remedy); });
  return numbers;
}

std::vector<double> read_lab_values(const SourceTable& source, const Column& column, Problems& problems) {
  if (!column.is_text) return column.numbers;
  std::vector<double> values =
      parse_levels(column, [](const std::string& level) { return number_in(without_limit_sign(level)); });
  std::vector<Row> limits;
  std::vector<Row> words;
  std::vector<Row> ambiguous;
  for (const Row row : rows_of_words(column, numbers_in(column))) {
    if (!is_missing(values[row])) {
      limits.push_back(row);
    } else {
      (looks_numeric(without_limit_sign(column.levels[column.codes[row]])) ? ambiguous : words).push_back(row);
    }
  }
  problems.add(Severity::error, source, column.name, ambiguous,
               [&](Row row) { return describe_not_a_number(without_limit_sign(column.text_at(row))); });
  problems.add(Severity::warning, source, column.name, limits,
               [&](Row row) { return fmt::format("the limit '{}' is read as {}.", column.text_at(row), values[row]); });
  problems.add(Severity::warning, source, column.name, words,
               [&](Row row) { return fmt::format("'{}' is not a number, and is left out.", column.text_at(row)); });
  return values;
}

std::vector<double> read_deaths(const SourceTable& source, const Column& column,
                                const std::optional<std::string>& death_value, Problems& problems,
                                std::string_view remedy) {
  const auto is_binary = [](double value) { return value == 0 || value == 1 || is_missing(value); };
  if (!death_value && !column.is_text && std::ranges::all_of(column.numbers, is_binary)) return column.numbers;
  const Column codes = as_factor(column);
  std::vector<double> died = parse_levels(codes, [&](const std::string& level) {
    if (!death_value) return death_code(level);
    return find_level(std::span(&level, 1), *death_value) == no_level ? 0.0 : 1.0;
  });
  problems.add(Severity::error, source, column.name, rows_of_words(codes, died), [&](Row row) {
    return fmt::format("the code '{}' is not 1/0, true/false, yes/no or dead/alive. {}", codes.text_at(row), remedy);
  });
  return died;
}

int compare_rows(std::span<const Column* const> columns, Row a, Row b) {
  for (const Column* column : columns) {
    const auto bits = [&](Row row) -> std::int64_t {
      if (column->missing_at(row)) return -1;
      return column->is_text ? column->codes[row] : std::bit_cast<std::int64_t>(column->numbers[row]);
    };
    if (bits(a) != bits(b)) return bits(a) < bits(b) ? -1 : 1;
  }
  return 0;
}

}  // namespace prognosa
