#include "prognosa/io/csv_dialect.h"

#include <arrow/csv/parser.h>
#include <arrow/memory_pool.h>

#include <algorithm>
#include <tuple>

#include "prognosa/base/text.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

constexpr std::string_view separators = ",;\t|";
constexpr std::size_t most_title_rows = 30;
constexpr std::size_t sampled_rows = 2000;

/// Takes the first row off `text`, and gives its cells.
std::vector<std::string> take_row(std::string_view& text, char separator) {
  arrow::csv::ParseOptions options;
  options.delimiter = separator;
  options.newlines_in_values = true;
  options.ignore_empty_lines = false;
  std::vector<std::string> cells;
  // The parser sets aside as much memory as it is shown, so it is shown little at first.
  for (std::size_t shown = 512; shown <= longest_row; shown *= 8) {
    arrow::csv::BlockParser parser(arrow::system_memory_pool(), options, -1, -1, 1);
    std::uint32_t parsed = 0;
    const arrow::Status status =
        shown < text.size() ? parser.Parse(text.substr(0, shown), &parsed) : parser.ParseFinal(text, &parsed);
    const bool is_whole = status.ok() && parser.num_rows() > 0 && (parsed < shown || shown >= text.size());
    if (!is_whole && shown >= text.size()) break;
    if (!is_whole) continue;
    std::ignore = parser.VisitLastRow([&](const std::uint8_t* data, std::uint32_t size, bool /*quoted*/) {
      cells.emplace_back(trim({reinterpret_cast<const char*>(data), size}));
      return arrow::Status::OK();
    });
    text.remove_prefix(parsed);
    return cells;
  }
  text = {};
  return cells;
}

/// Whether one of the cells is the column `name`. If it is spelt with spaces, as `Patient ID` is, it is renamed.
bool adopt_name(std::vector<std::string>& cells, const std::string& name) {
  if (std::ranges::any_of(cells, [&](const std::string& cell) { return same_name(cell, name); })) return true;
  const auto spaced = std::ranges::find_if(cells, [&](std::string cell) {
    std::ranges::replace(cell, ' ', '_');
    return same_name(cell, name);
  });
  if (spaced != cells.end()) *spaced = name;
  return spaced != cells.end();
}

/// The header is the first row with the most expected names. With none, it is the first with over half its cells
/// filled, under the separator that gives most cells.
CsvDialect find_header(std::string_view text, const ReadHints& hints) {
  CsvDialect best;
  std::tuple<std::ptrdiff_t, std::size_t> best_merit{-1, 0};
  for (const char separator : separators) {
    std::string_view rest = text;
    for (std::size_t row = 0; row < most_title_rows && !rest.empty(); ++row) {
      std::vector<std::string> cells = take_row(rest, separator);
      const auto filled = cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
      const auto expected = std::ranges::count_if(hints.expected_columns,
                                                  [&](const std::string& name) { return adopt_name(cells, name); });
      if (filled == 0 || (expected == 0 && filled * 2 <= cells.size() && cells.size() > 2)) continue;
      const std::tuple merit{expected, expected > 0 ? filled : cells.size()};
      if (merit <= best_merit || (expected == std::get<0>(best_merit) && expected > 0 && separator == best.separator))
        continue;
      best_merit = merit;
      best = {.separator = separator, .header = std::move(cells), .body = rest};
      if (expected == std::ssize(hints.expected_columns) && expected > 1) return best;
    }
  }
  return best;
}

/// A comma is the decimal mark if numbers have one, and they cannot all be thousands as `1,234` could. Between
/// semicolons they never are.
char find_decimal_mark(const CsvDialect& dialect) {
  std::string_view rest = dialect.body.substr(0, std::size_t{1} << 20U);
  if (rest.find(dialect.separator == ',' ? '"' : ',') == std::string_view::npos) return '.';
  std::size_t commas = 0;
  std::size_t points = 0;
  const auto could_be_thousands = [](std::string_view cell, std::size_t mark) {
    const std::size_t first = cell.starts_with('-') ? 1 : 0;
    return cell.size() - mark == 4 && mark > first && mark - first <= 3 && cell[first] != '0';
  };
  for (std::size_t row = 0; row < sampled_rows && !rest.empty(); ++row) {
    for (const std::string& cell : take_row(rest, dialect.separator)) {
      const std::size_t mark = cell.find_first_of(".,");
      if (mark == std::string::npos || !parse_number(cell, cell[mark])) continue;
      if (cell[mark] == ',' && (dialect.separator == ';' || !could_be_thousands(cell, mark))) ++commas;
      if (cell[mark] == '.' && !could_be_thousands(cell, mark)) ++points;
    }
  }
  return commas > points ? ',' : '.';
}

}  // namespace

CsvDialect detect_dialect(std::string_view text, const ReadHints& hints) {
  CsvDialect dialect = find_header(text, hints);
  if (dialect.header.empty()) return dialect;
  const std::string_view above = text.substr(0, text.size() - dialect.body.size());
  dialect.line_end = above.ends_with('\r') ? '\r' : '\n';
  dialect.may_quote =
      !hints.tabs_need_no_quotes || dialect.separator != '\t' || above.find('"') != std::string_view::npos;
  dialect.header_line = static_cast<Row>(std::max<std::size_t>(1, count_byte(above, dialect.line_end)));
  dialect.decimal_mark = hints.decimal_mark ? *hints.decimal_mark : find_decimal_mark(dialect);
  return dialect;
}

}  // namespace prognosa
