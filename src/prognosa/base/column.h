#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/missing.h"

namespace prognosa {

/// The index of a patient, snapshot or table row.
using Row = std::uint32_t;

/// The code of a text cell that has no value.
inline constexpr std::int32_t no_level = -1;

/// Numbers, or text held as codes into a list of levels.
struct Column {
  std::string name;
  bool is_text = false;
  std::vector<double> numbers;
  std::vector<std::int32_t> codes;
  std::vector<std::string> levels;
  bool is_flag = false;    ///< Its levels are `false` and `true`, which JSON has no quotes for.
  bool is_factor = false;  ///< A data frame declared its levels, so they stay text and in their order.

  std::size_t size() const { return is_text ? codes.size() : numbers.size(); }
  bool missing_at(std::size_t row) const { return is_text ? codes[row] == no_level : is_missing(numbers[row]); }

  /// A cell as text: a number in its shortest exact form, and nothing for a missing value.
  std::string text_at(std::size_t row) const;
};

Column number_column(std::string name, std::vector<double> numbers);
Column text_column(std::string name, std::vector<std::int32_t> codes, std::vector<std::string> levels);

template <class T>
std::vector<T> take(const std::vector<T>& values, std::span<const Row> rows) {
  std::vector<T> taken(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) taken[i] = values[rows[i]];
  return taken;
}

Column take(const Column& column, std::span<const Row> rows);

/// The rows below `count` for which `keep(row)` holds.
template <class Predicate>
std::vector<Row> rows_where(std::size_t count, Predicate keep) {
  std::vector<Row> rows;
  rows.reserve(count);
  for (Row row = 0; row < count; ++row) {
    if (keep(row)) rows.push_back(row);
  }
  return rows;
}

std::vector<Row> all_rows(std::size_t count);

/// Text as it is; numbers as levels in rising order.
Column as_factor(Column column);

/// How many cells hold each level.
std::vector<std::size_t> level_counts(const Column& factor);

/// Replaces each code `c` by `new_codes[c]`.
void recode(std::span<std::int32_t> codes, std::span<const std::int32_t> new_codes);

/// The place of `level` among `levels`, in any case or spelling of a number, or `no_level`.
std::int32_t find_level(std::span<const std::string> levels, std::string_view level);

}  // namespace prognosa
