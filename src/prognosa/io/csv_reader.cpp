#include "prognosa/io/csv_reader.h"

#include <arrow/util/utf8.h>

#include <algorithm>

#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/problems.h"
#include "prognosa/io/csv_chunk.h"
#include "prognosa/io/level_dictionary.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

constexpr std::string_view not_utf8 =
    "this is not UTF-8 text. Name its --encoding, such as windows-1252 or utf-16, or save it as CSV in UTF-8.";

void require_utf8(const SourceTable& source, std::string_view text, Row first_line, char line_end) {
  if (arrow::util::ValidateUTF8(text)) return;
  for (const std::string_view line : split(text, line_end)) {
    if (!arrow::util::ValidateUTF8(line)) break;
    ++first_line;
  }
  throw TableError(source, first_line, not_utf8);
}

std::vector<Reading> first_readings(const SourceTable& source, const CsvDialect& dialect, const ReadHints& hints) {
  std::vector<Reading> readings;
  require_usable_header(source, dialect.header, dialect.header_line);
  for (const std::string& name : dialect.header) {
    const Reading reading = hints.keeps_as_text(name) ? Reading::verbatim : Reading::numbers;
    readings.push_back(hints.reads(name) ? reading : Reading::skipped);
  }
  return readings;
}

void parse_chunks(std::span<CsvChunk> chunks, const CsvDialect& dialect, std::span<const Reading> readings,
                  std::size_t rows, SourceTable& source) {
  parallel_for(readings.size(), [&](std::size_t c) {
    Column& column = source.table.columns[c];
    if (readings[c] == Reading::numbers) {
      column.numbers.resize(rows);
    } else if (readings[c] != Reading::skipped) {
      column = text_column(column.name, std::vector(rows, no_level), {});
    }
  });
  parallel_for(chunks.size(), [&](std::size_t c) {
    require_utf8(source, chunks[c].text, chunks[c].first_line, dialect.line_end);
    parse_chunk(chunks[c], dialect, readings, source);
  });
}

bool holds_text(std::span<const CsvChunk> chunks, std::size_t column) {
  return std::ranges::any_of(chunks, [&](const CsvChunk& chunk) { return chunk.holds_text[column]; });
}

/// Reads every column as numbers if it can. The first chunk shows most text columns, and the rest are read again.
void read_columns(std::span<CsvChunk> chunks, const CsvDialect& dialect, std::vector<Reading> readings,
                  std::size_t rows, SourceTable& source) {
  if (!chunks.empty()) {
    CsvChunk trial = chunks.front();
    parse_chunks({&trial, 1}, dialect, readings, trial.rows, source);
    for (std::size_t c = 0; c < readings.size(); ++c) readings[c] = trial.holds_text[c] ? Reading::text : readings[c];
  }
  parse_chunks(chunks, dialect, readings, rows, source);
  for (std::size_t c = 0; c < readings.size(); ++c)
    readings[c] = holds_text(chunks, c) ? Reading::text : Reading::skipped;
  if (std::ranges::count(readings, Reading::text) > 0) parse_chunks(chunks, dialect, readings, rows, source);
}

/// For a text cell of a file with decimal commas. A point in it may mark thousands or decimals, so such a cell gets a
/// closing space, with which it is refused as a number and never misread.
void use_decimal_point(std::string& cell) {
  if (!looks_numeric(std::string_view(cell).substr(std::min(cell.size(), cell.find_first_not_of("<>= "))))) return;
  if (cell.find('.') != std::string::npos) {
    cell += ' ';
  } else {
    std::ranges::replace(cell, ',', '.');
  }
}

/// Gives the column one list of levels. Numbers among its text get a decimal point.
void merge_levels(std::span<CsvChunk> chunks, std::size_t c, bool has_decimal_commas, Column& column) {
  LevelDictionary dictionary;
  std::vector<std::int32_t> new_codes;
  for (CsvChunk& chunk : chunks) {
    new_codes.clear();
    for (std::string& level : std::exchange(chunk.levels[c], {})) {
      if (has_decimal_commas) use_decimal_point(level);
      new_codes.push_back(dictionary.code_of(level));
    }
    recode(std::span(column.codes).subspan(chunk.first_row, chunk.rows), new_codes);
  }
  column.levels = std::move(dictionary).release();
}

void drop_empty_rows(std::span<const CsvChunk> chunks, SourceTable& source) {
  std::size_t filled = 0;
  for (const CsvChunk& chunk : chunks) filled += chunk.rows - chunk.empty_rows.size();
  if (filled == source.lines.size()) return;
  std::vector<Row> kept;
  for (const CsvChunk& chunk : chunks) {
    for (Row row = 0; row < chunk.rows; ++row) {
      if (!std::ranges::binary_search(chunk.empty_rows, row)) kept.push_back(chunk.first_row + row);
    }
  }
  source.lines = take(source.lines, kept);
  parallel_for(source.table.columns.size(),
               [&](std::size_t c) { source.table.columns[c] = take(source.table.columns[c], kept); });
}

/// `source` has no columns yet.
SourceTable read_chunks(std::span<CsvChunk> chunks, const CsvDialect& dialect, const std::vector<Reading>& readings,
                        SourceTable source) {
  for (std::size_t c = 0; c < readings.size(); ++c)
    source.table.columns.push_back({.name = readings[c] == Reading::skipped ? "" : dialect.header[c]});
  Row rows = 0;
  for (CsvChunk& chunk : chunks) chunk.first_row = std::exchange(rows, rows + chunk.rows);
  require_room_for(source.file, rows,
                   readings.size() - static_cast<std::size_t>(std::ranges::count(readings, Reading::skipped)));
  source.lines.resize(rows);
  read_columns(chunks, dialect, readings, rows, source);
  parallel_for(readings.size(), [&](std::size_t c) {
    const bool has_decimal_commas = dialect.decimal_mark == ',' && readings[c] != Reading::verbatim;
    if (source.table.columns[c].is_text) merge_levels(chunks, c, has_decimal_commas, source.table.columns[c]);
  });
  std::erase_if(source.table.columns, [](const Column& column) { return column.name.empty(); });
  drop_empty_rows(chunks, source);
  return source;
}

}  // namespace

void parse_csv(std::string_view text, const std::string& file, const std::string& name, const ReadHints& hints,
               const Batches& batches) {
  constexpr std::size_t chunks_per_batch = 256;
  const SourceTable source{.table = Table(name), .file = file};
  arrow::util::InitializeUTF8();
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  if (text.substr(0, 4096).find('\0') != std::string_view::npos) throw TableError(source, 0, not_utf8);
  const CsvDialect dialect = detect_dialect(text, hints);
  if (dialect.header.empty())
    throw TableError(source, 0, "there is no header. Put the columns' names in the first row.");
  require_utf8(source, join(dialect.header, " "), dialect.header_line, '\0');

  const std::vector<Reading> readings = first_readings(source, dialect, hints);
  std::vector<CsvChunk> chunks = split_into_chunks(source, dialect);
  std::span<CsvChunk> rest = chunks;
  do {
    const std::size_t count = batches.is_whole ? rest.size() : std::min(rest.size(), chunks_per_batch);
    batches.use(read_chunks(rest.first(count), dialect, readings, source));
    rest = rest.subspan(count);
  } while (!rest.empty());
}

}  // namespace prognosa
