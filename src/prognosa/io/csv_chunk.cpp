#include "prognosa/io/csv_chunk.h"

#include <arrow/buffer.h>
#include <arrow/csv/chunker.h>
#include <arrow/csv/parser.h>
#include <arrow/memory_pool.h>

#include <algorithm>
#include <limits>
#include <tuple>

#include "prognosa/base/number_parser.h"
#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/problems.h"
#include "prognosa/io/level_dictionary.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

constexpr std::size_t chunk_bytes = std::size_t{128} << 10U;

constexpr std::size_t most_rows = std::numeric_limits<std::int32_t>::max();

bool has_quotes(std::string_view text, const CsvDialect& dialect) {
  return dialect.may_quote && text.find('"') != std::string_view::npos;
}

arrow::csv::ParseOptions parse_options(const CsvDialect& dialect, bool quoted) {
  arrow::csv::ParseOptions options;
  options.delimiter = dialect.separator;
  options.quoting = quoted;
  options.newlines_in_values = quoted;
  options.ignore_empty_lines = false;  // so that rows keep their line numbers
  return options;
}

/// The length of the whole rows at the start of `text`.
std::size_t whole_rows(std::string_view text, const CsvDialect& dialect) {
  if (!has_quotes(text, dialect)) return text.rfind(dialect.line_end) + 1;
  std::shared_ptr<arrow::Buffer> whole;
  std::shared_ptr<arrow::Buffer> partial;
  text = text.substr(0, text.rfind(dialect.line_end) + 1);
  const auto chunker = arrow::csv::MakeChunker(parse_options(dialect, true));
  const bool found = chunker->Process(std::make_shared<arrow::Buffer>(text), &whole, &partial).ok();
  return found ? static_cast<std::size_t>(whole->size()) : 0;
}

template <class Visit>
void for_each_cell(const arrow::csv::BlockParser& parser, std::size_t column, Visit visit) {
  std::size_t row = 0;
  std::ignore = parser.VisitColumn(static_cast<std::int32_t>(column),
                                   [&](const std::uint8_t* data, std::uint32_t size, bool /*quoted*/) {
                                     visit(row++, std::string_view(reinterpret_cast<const char*>(data), size));
                                     return arrow::Status::OK();
                                   });
}

/// False if a cell is neither a number nor missing.
bool read_numbers(const arrow::csv::BlockParser& parser, std::size_t column, char decimal_mark, double* out) {
  bool numeric = true;
  for_each_cell(parser, column, [&](std::size_t row, std::string_view cell) {
    if (!numeric || parse_number_into(cell, decimal_mark, out[row])) return;
    cell = trim(cell);
    if (parse_number_into(cell, decimal_mark, out[row])) return;
    out[row] = missing;
    numeric = is_missing_code(cell);
  });
  return numeric;
}

std::vector<std::string> read_text(const arrow::csv::BlockParser& parser, std::size_t column, Reading reading,
                                   std::int32_t* out) {
  LevelDictionary dictionary;
  for_each_cell(parser, column, [&](std::size_t row, std::string_view cell) {
    cell = trim(cell);
    const bool absent = reading == Reading::verbatim ? cell.empty() : is_missing_code(cell);
    out[row] = absent ? no_level : dictionary.code_of(cell);
  });
  return std::move(dictionary).release();
}

/// A row that the parser passed over because its cells are not the header's.
struct Misfit {
  std::size_t rows_before;
  std::size_t cells;
  bool is_blank;
};

/// Sets each row's line, which line breaks inside cells and blank misfits push down, and refuses other misfits.
void number_lines(const arrow::csv::BlockParser& parser, const CsvChunk& chunk, const CsvDialect& dialect,
                  std::span<const Misfit> misfits, SourceTable& source) {
  std::vector<Row> breaks(chunk.rows + 1);
  const bool quoted = has_quotes(chunk.text, dialect);
  for (std::size_t column = 0; quoted && column < dialect.header.size(); ++column) {
    for_each_cell(parser, column, [&](std::size_t row, std::string_view cell) {
      breaks[row] += static_cast<Row>(std::ranges::count(cell, dialect.line_end));
    });
  }
  Row line = chunk.first_line;
  for (std::size_t row = 0; row <= chunk.rows; line += 1 + breaks[row++]) {
    for (; !misfits.empty() && misfits.front().rows_before == row; misfits = misfits.subspan(1), ++line) {
      if (misfits.front().is_blank) continue;
      throw TableError(
          source, line,
          fmt::format("the row has {}, but the header in row {} has {}. Put quotes round any text or number "
                      "that holds the separator, and delete notes under the table.",
                      count_of(misfits.front().cells, "cell"), dialect.header_line, dialect.header.size()));
    }
    if (row < chunk.rows) source.lines[chunk.first_row + row] = line;
  }
}

/// The rows in which every column is blank.
std::vector<Row> find_empty_rows(const arrow::csv::BlockParser& parser, const CsvChunk& chunk,
                                 std::span<const Reading> readings) {
  std::vector<std::uint8_t> empty(chunk.rows, 1);
  for (std::size_t column = 0; column < readings.size() && std::ranges::count(empty, 1) > 0; ++column) {
    for_each_cell(parser, column, [&](std::size_t row, std::string_view cell) {
      if (empty[row] != 0 && !trim(cell).empty()) empty[row] = 0;
    });
  }
  if (std::ranges::count(empty, 1) == 0) return {};
  return rows_where(chunk.rows, [&](Row row) { return empty[row] != 0; });
}

}  // namespace

std::vector<CsvChunk> split_into_chunks(const SourceTable& source, const CsvDialect& dialect) {
  std::vector<CsvChunk> chunks;
  std::string_view rest = dialect.body;
  for (std::size_t shown = chunk_bytes; !rest.empty();) {
    const bool is_last = shown >= rest.size();
    const std::size_t length = std::min(rest.size(), is_last ? whole_rows(std::string(rest) + dialect.line_end, dialect)
                                                             : whole_rows(rest.substr(0, shown), dialect));
    if (length == 0 && (is_last || shown >= longest_row)) {
      const auto lines = count_byte(dialect.body.substr(0, dialect.body.size() - rest.size()), dialect.line_end);
      throw TableError(source, static_cast<Row>(dialect.header_line + lines + 1),
                       "a quote is never closed, or the row is over 16 MB long. Close the quote, or delete it.");
    }
    if (length > 0) chunks.push_back({.text = rest.substr(0, length)});
    rest.remove_prefix(length);
    shown = length > 0 ? chunk_bytes : shown * 2;
  }
  parallel_for(chunks.size(), [&](std::size_t c) {
    const std::string_view text = chunks[c].text;
    chunks[c].rows = static_cast<Row>(count_byte(text, dialect.line_end) + (text.ends_with(dialect.line_end) ? 0 : 1));
  });
  std::size_t rows = 0;
  for (CsvChunk& chunk : chunks) {
    chunk.first_line = static_cast<Row>(dialect.header_line + 1 + rows);
    rows += chunk.rows;
    if (rows > most_rows) throw TableError(source, 0, "the table has over 2 billion rows. Split the cohort.");
  }
  return chunks;
}

void parse_chunk(CsvChunk& chunk, const CsvDialect& dialect, std::span<const Reading> readings, SourceTable& source) {
  std::vector<Misfit> misfits;
  arrow::csv::ParseOptions options = parse_options(dialect, has_quotes(chunk.text, dialect));
  options.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
    misfits.push_back({.rows_before = static_cast<std::size_t>(row.number) - misfits.size(),
                       .cells = static_cast<std::size_t>(row.actual_columns),
                       .is_blank = row.text.find_first_not_of(" \t\r\n,;\x1A") == std::string_view::npos});
    return arrow::csv::InvalidRowResult::Skip;
  };
  // The system's pool would hand its pages back after every chunk.
  arrow::csv::BlockParser parser(arrow::default_memory_pool(), options, static_cast<std::int32_t>(readings.size()), 0,
                                 static_cast<std::int32_t>(chunk.rows + 1));
  std::uint32_t parsed = 0;
  const arrow::Status status = parser.ParseFinal(chunk.text, &parsed);
  if (!status.ok() || parsed < chunk.text.size() || std::cmp_greater(parser.num_rows(), chunk.rows)) {
    throw TableError(source, chunk.first_line,
                     "rows from here on end in more than one way. Save the file again as CSV.");
  }
  chunk.rows = static_cast<Row>(parser.num_rows());
  number_lines(parser, chunk, dialect, misfits, source);
  chunk.empty_rows = find_empty_rows(parser, chunk, readings);
  chunk.levels.resize(readings.size());
  chunk.holds_text.resize(readings.size());
  for (std::size_t c = 0; c < readings.size(); ++c) {
    Column& column = source.table.columns[c];
    if (readings[c] == Reading::numbers) {
      chunk.holds_text[c] = !read_numbers(parser, c, dialect.decimal_mark, column.numbers.data() + chunk.first_row);
    } else if (readings[c] != Reading::skipped) {
      chunk.levels[c] = read_text(parser, c, readings[c], column.codes.data() + chunk.first_row);
    }
  }
}

}  // namespace prognosa
