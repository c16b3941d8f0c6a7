#include "prognosa/io/column_builder.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {

ColumnBuilder::ColumnBuilder(std::string name, const ReadHints& hints)
    : column_{.name = std::move(name)},
      is_verbatim_(hints.keeps_as_text(column_.name)),
      drops_time_of_day_(hints.drops_time_of_day) {
  column_.is_text = is_verbatim_;
}

void ColumnBuilder::add_missing() {
  column_.is_text ? column_.codes.push_back(no_level) : column_.numbers.push_back(missing);
}

void ColumnBuilder::add_number(double value) {
  if (!column_.is_text) {
    column_.numbers.push_back(value);
  } else if (std::abs(value) < 1e15 && value == std::floor(value)) {
    add_integer(static_cast<std::int64_t>(value));
  } else {
    column_.codes.push_back(is_missing(value) ? no_level : levels_.code_of(fmt::to_string(value)));
  }
}

void ColumnBuilder::add_numbers(std::span<const double> values) {
  if (!column_.is_text) {
    column_.numbers.insert(column_.numbers.end(), values.begin(), values.end());
    return;
  }
  for (const double value : values) add_number(value);
}

void ColumnBuilder::add_float(float value) { add_number(parse_number(fmt::to_string(value)).value_or(value)); }

void ColumnBuilder::add_integer(std::int64_t value) {
  if (!column_.is_text) {
    column_.numbers.push_back(static_cast<double>(value));
    return;
  }
  const auto spell = [&] {
    const fmt::format_int digits(value);
    return levels_.code_of({digits.data(), digits.size()});
  };
  if (value > greatest_integer_ || code_of_greatest_ == no_level) {  // ids mostly rise
    greatest_integer_ = value;
    code_of_greatest_ = spell();
  }
  if (value == greatest_integer_) {
    column_.codes.push_back(code_of_greatest_);
    return;
  }
  const auto [known, is_new] = integer_codes_.try_emplace(value);
  if (is_new) known->second = spell();
  column_.codes.push_back(known->second);
}

void ColumnBuilder::add_decimal(std::string_view digits) {
  column_.is_text ? add_text(digits) : add_number(parse_number(digits).value_or(missing));
}

void ColumnBuilder::add_text(std::string_view text) {
  text = trim(text);
  if (text.empty() || (!is_verbatim_ && is_missing_code(text))) {
    add_missing();
    return;
  }
  if (!std::exchange(column_.is_text, true)) {
    for (const double earlier : std::exchange(column_.numbers, {})) add_number(earlier);
  }
  column_.codes.push_back(levels_.code_of(text));
}

void ColumnBuilder::add_date(double day) {
  if (!std::isfinite(day)) {
    add_missing();
  } else if (const auto [known, is_new] = date_codes_.try_emplace(drops_time_of_day_ ? std::floor(day) : day); is_new) {
    add_text(format_moment(known->first));
    known->second = column_.codes.back();
  } else {
    column_.codes.push_back(known->second);
  }
}

void ColumnBuilder::add_cells(const Column& column, std::span<const Row> rows) {
  constexpr std::int32_t unread = -2;
  std::vector<std::int32_t> codes(column.levels.size(), unread);
  for (const Row row : rows) {
    if (column.missing_at(row)) {
      add_missing();
    } else if (!column.is_text) {
      add_number(column.numbers[row]);
    } else if (std::int32_t& code = codes[column.codes[row]]; code != unread) {
      column_.codes.push_back(code);
    } else {
      add_text(column.levels[column.codes[row]]);
      if (column_.is_text) code = column_.codes.back();
    }
  }
}

void ColumnBuilder::declare_factor(const std::function<void()>& add_levels) {
  if (is_verbatim_) return;  // an id or a name, whose unused levels would seem to be in the table
  column_.is_text = column_.is_factor = true;
  add_levels();
  column_.codes.clear();
}

void ColumnBuilder::reserve(std::size_t cells) {
  column_.is_text ? column_.codes.reserve(cells) : column_.numbers.reserve(cells);
}

Column ColumnBuilder::finish() && {
  column_.levels = std::move(levels_).release();
  return std::move(column_);
}

std::string format_moment(double day) {
  constexpr double seconds_per_day = 86'400;
  const double seconds = std::floor(day * seconds_per_day + 1e-3);  // a whole second may be stored as just under one
  const double whole = std::floor(seconds / seconds_per_day);
  const auto clock = static_cast<int>(std::clamp(seconds - whole * seconds_per_day, 0.0, seconds_per_day));
  return format_date(whole) +
         (clock == 0 ? "" : fmt::format(" {:02}:{:02}:{:02}", clock / 3600, clock / 60 % 60, clock % 60));
}

SourceTable typed_table(std::string file, std::string name, std::vector<Column> columns) {
  SourceTable source{.table = Table(std::move(name)), .file = std::move(file)};
  source.table.columns = std::move(columns);
  require_usable_header(source, source.table.column_names(), 0);
  source.lines.resize(source.table.rows());
  std::iota(source.lines.begin(), source.lines.end(), 1);
  return source;
}

}  // namespace prognosa
