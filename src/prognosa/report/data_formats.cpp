#include "prognosa/report/data_formats.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/compile.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

std::string json_string(const std::string& text) {
  const std::string quoted = nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  return boost::replace_all_copy(quoted, "<", "\\u003c");
}

std::string csv_string(const std::string& text) {
  const bool is_formula = text.find_first_of("=+-@\t\r") == 0 && !parse_number(text);
  std::string inert = is_formula ? "'" + text : text;
  if (inert.find_first_of(",;\"\t\r\n") == std::string::npos) return inert;
  return '"' + boost::replace_all_copy(inert, "\"", "\"\"") + '"';
}

struct RowSyntax {
  std::vector<std::string> before_cell;  ///< By column.
  std::string_view after_row;
  std::string_view no_value;
  std::string (*quote)(const std::string&);
};

void append_rows(const Table& table, const RowSyntax& syntax, std::string& out) {
  constexpr std::size_t block_rows = 2048;
  std::vector<std::vector<std::string>> quoted(table.columns.size());
  parallel_for(quoted.size(), [&](std::size_t c) {
    for (const std::string& level : table.columns[c].levels)
      quoted[c].push_back(table.columns[c].is_flag ? level : syntax.quote(level));
  });
  std::vector<std::string> blocks((table.rows() + block_rows - 1) / block_rows);
  parallel_blocks(table.rows(), block_rows, [&](IndexRange rows) {
    fmt::memory_buffer text;
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      for (std::size_t c = 0; c < table.columns.size(); ++c) {
        const Column& column = table.columns[c];
        text.append(syntax.before_cell[c]);
        if (column.is_text ? column.missing_at(row) : !std::isfinite(column.numbers[row])) {
          text.append(syntax.no_value);
        } else if (column.is_text) {
          text.append(quoted[c][column.codes[row]]);
        } else {
          fmt::format_to(fmt::appender(text), FMT_COMPILE("{}"), column.numbers[row] + 0.0);  // -0 + 0 is 0
        }
      }
      text.append(syntax.after_row);
    }
    blocks[rows.begin / block_rows] = fmt::to_string(text);
  });
  std::size_t size = out.size() + 16;
  for (const std::string& block : blocks) size += block.size();
  out.reserve(size);
  for (std::string& block : blocks) out += std::exchange(block, {});
}

}  // namespace

std::string to_json_text(const std::deque<Table>& tables) {
  std::string text = "{";
  for (const Table& table : tables) {
    text += fmt::format("{}{}:[\n", text.size() > 1 ? "," : "", json_string(table.name));
    RowSyntax syntax{.after_row = "},\n", .no_value = "null", .quote = json_string};
    for (const Column& column : table.columns) {
      syntax.before_cell.push_back((syntax.before_cell.empty() ? "{" : ",") + json_string(column.name) + ":");
    }
    append_rows(table, syntax, text);
    if (table.rows() > 0) text.erase(text.size() - 2, 1);  // the last row's comma
    text += ']';
  }
  text += "}\n";
  return text;
}

std::string to_csv_text(const Table& table) {
  RowSyntax syntax{.after_row = "\n", .no_value = "", .quote = csv_string};
  std::string text;
  for (const Column& column : table.columns) {
    syntax.before_cell.emplace_back(syntax.before_cell.empty() ? "" : ",");
    text += syntax.before_cell.back() + csv_string(column.name);
  }
  text += '\n';
  append_rows(table, syntax, text);
  return text;
}

}  // namespace prognosa
