#pragma once

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// A value under its column's name.
struct Cell {
  template <class Number>
    requires std::integral<Number> || std::floating_point<Number>
  Cell(std::string_view column, Number value) : column(column), number(static_cast<double>(value)) {}
  Cell(std::string_view column, std::string_view value) : column(column), text(value) {}

  std::string_view column;
  double number = missing;
  std::optional<std::string> text;
};
using Cells = std::vector<Cell>;

/// Named columns of one length.
struct Table {
  std::string name;
  std::vector<Column> columns;

  Table() = default;

  /// A table with no rows yet. It keeps these columns, in this order, even if it stays empty.
  explicit Table(std::string table_name, std::initializer_list<std::string_view> column_names = {});

  std::size_t rows() const { return columns.empty() ? 0 : columns.front().size(); }

  /// The column of this name, in any case, or null.
  const Column* find(std::string_view column_name) const;
  Column* find(std::string_view column_name);
  const Column& at(std::string_view column_name) const;
  std::vector<std::string> column_names() const;

  /// Adds the row made of `key` and `values`. New columns are added, and cells that are not given are missing.
  void add_row(const Cells& key, const Cells& values = {});

  /// Adds every row of `other`, each led by `key`.
  void add_rows(const Cells& key, const Table& other);
};

Table take(const Table& table, std::span<const Row> rows);

}  // namespace prognosa
