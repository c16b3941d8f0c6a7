#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/report/small_counts.h"

namespace prognosa {

using Names = std::vector<std::string_view>;

/// The row's cells in those of the columns that the table has, as one text.
std::string key_of(const Table& table, Row row, const Names& columns);

/// The rows that share each key, in their order.
std::map<std::string, std::vector<Row>> blocks_of(const Table& table, const Names& columns);

/// Missing if there is no such column.
double number_at(const Table& table, Row row, std::string_view column);

void keep_rows(Table& table, const std::function<bool(Row)>& holds);
void change_columns(Table& table, const Names& columns, const std::function<double(double)>& change);

/// Keeps the first row of each block, and each later one that is safe. The test gets the rows from the last kept to it.
void thin(Table& table, const Names& block, const std::function<bool(std::span<const Row>)>& is_safe);

/// The ways of hiding small counts.
class Suppressor {
 public:
  explicit Suppressor(std::size_t min_count) : least_(static_cast<double>(min_count)) {}

  /// A weighted count may be a little under 1.
  bool is_small(double count) const { return count > 0.4 && count < least_ - 0.5; }

  /// Of a table in which each row counts a `whole` and perhaps a `part` of it, the rows in which either, or the rest,
  /// is small. The rows of a block add up to a known total, so more are hidden until the hidden ones' sums are not
  /// small.
  std::vector<bool> rows_to_hide(const Table& table, std::string_view whole, std::string_view part,
                                 const Names& block) const;

  /// Takes these columns' values out of the rows, and marks the small ones among the `counts`.
  void hide(Table& table, const std::vector<bool>& rows, const Names& counts, const Names& others) const;

  /// Marks each small count, and rounds the others to tens, so that none can be taken from another.
  void round_counts(Table& table, const Names& columns) const;

  /// Joins a rule that leaves out a few patients to its neighbour.
  Table merge_flow(const Table& flow) const;

  double least() const { return least_; }

 private:
  double least_;
};

}  // namespace prognosa
