#pragma once

#include <string>
#include <vector>

#include "prognosa/base/table.h"

namespace prognosa {

struct DisplayColumn {
  std::string heading;
  bool is_number = false;
  std::vector<std::string> cells;
};

/// A table as a person reads it: rounded, with durations in their units, each interval beside its estimate, and no
/// empty column. The terminal and the report both show this.
struct DisplayTable {
  std::string name;
  std::string caption;
  std::vector<DisplayColumn> columns;
  std::size_t rows = 0;
  std::size_t omitted = 0;
};

/// Whether a table is there to be drawn, and so is not laid out unasked.
bool is_chart_data(const Table& table);

/// The first `most_rows` rows.
DisplayTable display(const Table& table, std::size_t most_rows, std::size_t min_count = 0);

/// Aligned plain text, in which no cell can move the cursor.
std::string to_terminal_text(const DisplayTable& table);

}  // namespace prognosa
