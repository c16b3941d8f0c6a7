#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <string>
#include <string_view>

#include "prognosa/cohort/source.h"
#include "prognosa/io/level_dictionary.h"

namespace prognosa {

/// Gathers the typed cells of a column into what the same table would give as CSV: numbers, unless any cell is text.
class ColumnBuilder {
 public:
  ColumnBuilder(std::string name, const ReadHints& hints);

  void add_missing();
  void add_number(double value);
  void add_numbers(std::span<const double> values);

  /// As the shortest decimal that it stands for, so that 3.1 is not 3.0999999.
  void add_float(float value);

  /// An id may have more digits than a double holds.
  void add_integer(std::int64_t value);
  void add_decimal(std::string_view digits);
  void add_text(std::string_view text);

  /// Days since 1970, whose fraction is the time of day.
  void add_date(double day);

  /// These rows of another column.
  void add_cells(const Column& column, std::span<const Row> rows);

  /// Before any cell: makes it a factor, whose levels are the cells that `add_levels` adds.
  void declare_factor(const std::function<void()>& add_levels);

  void reserve(std::size_t cells);
  Column finish() &&;

 private:
  Column column_;
  bool is_verbatim_;
  bool drops_time_of_day_;
  LevelDictionary levels_;

  // Spelling a cell out is slow, and most ids and dates have come before.
  boost::unordered_flat_map<std::int64_t, std::int32_t> integer_codes_;
  boost::unordered_flat_map<double, std::int32_t> date_codes_;
  std::int64_t greatest_integer_ = 0;
  std::int32_t code_of_greatest_ = no_level;
};

/// `2020-12-31`, and any time of day.
std::string format_moment(double day);

/// Its rows are numbered from 1. Refuses two columns of one name.
SourceTable typed_table(std::string file, std::string name, std::vector<Column> columns);

}  // namespace prognosa
