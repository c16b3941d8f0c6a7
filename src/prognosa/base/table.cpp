#include "prognosa/base/table.h"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "prognosa/base/text.h"

namespace prognosa {
namespace {

void pad(Column& column, std::size_t rows) {
  if (column.is_text) {
    column.codes.resize(rows, no_level);
  } else {
    column.numbers.resize(rows, missing);
  }
}

void append(Column& column, const Cell& cell) {
  if (!cell.text) {
    if (!column.is_text) column.numbers.push_back(cell.number);
    return;
  }
  if (!column.is_text) column = as_factor(column);
  // Results repeat a few recent labels. A level that stands twice costs memory and nothing else.
  constexpr std::ptrdiff_t recent = 32;
  const auto end = column.levels.rbegin() + std::min(recent, std::ssize(column.levels));
  const auto found = std::find(column.levels.rbegin(), end, *cell.text);
  if (found == end) {
    column.codes.push_back(static_cast<std::int32_t>(column.levels.size()));
    column.levels.push_back(*cell.text);
  } else {
    column.codes.push_back(static_cast<std::int32_t>(column.levels.rend() - found - 1));
  }
}

}  // namespace

Table::Table(std::string table_name, std::initializer_list<std::string_view> column_names)
    : name(std::move(table_name)) {
  for (const std::string_view column_name : column_names) columns.push_back({.name = std::string(column_name)});
}

const Column* Table::find(std::string_view column_name) const {
  const auto found = std::ranges::find_if(columns, [&](const Column& c) { return same_name(c.name, column_name); });
  return found == columns.end() ? nullptr : &*found;
}

Column* Table::find(std::string_view column_name) {
  return const_cast<Column*>(std::as_const(*this).find(column_name));
}

const Column& Table::at(std::string_view column_name) const {
  if (const Column* column = find(column_name)) return *column;
  throw std::out_of_range("table " + name + " has no column " + std::string(column_name));
}

std::vector<std::string> Table::column_names() const {
  std::vector<std::string> names(columns.size());
  std::ranges::transform(columns, names.begin(), &Column::name);
  return names;
}

void Table::add_row(const Cells& key, const Cells& values) {
  const std::size_t row = rows();
  std::size_t next = 0;  // a new column goes after the cell before it
  for (const Cells* cells : {&key, &values}) {
    for (const Cell& cell : *cells) {
      auto column = std::ranges::find(columns, cell.column, &Column::name);
      if (column == columns.end()) {
        column =
            columns.insert(columns.begin() + static_cast<std::ptrdiff_t>(next), {.name = std::string(cell.column)});
      }
      pad(*column, row);
      append(*column, cell);
      next = static_cast<std::size_t>(column - columns.begin()) + 1;
    }
  }
  for (Column& column : columns) pad(column, row + 1);
}

void Table::add_rows(const Cells& key, const Table& other) {
  for (std::size_t row = 0; row < other.rows(); ++row) {
    Cells values;
    for (const Column& column : other.columns) {
      if (column.is_text && !column.missing_at(row)) {
        values.emplace_back(column.name, column.levels[column.codes[row]]);
      } else {
        values.emplace_back(column.name, column.is_text ? missing : column.numbers[row]);
      }
    }
    add_row(key, values);
  }
}

Table take(const Table& table, std::span<const Row> rows) {
  Table taken(table.name);
  for (const Column& column : table.columns) taken.columns.push_back(take(column, rows));
  return taken;
}

}  // namespace prognosa
