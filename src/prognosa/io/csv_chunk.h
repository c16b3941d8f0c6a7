#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/cohort/source.h"
#include "prognosa/io/csv_dialect.h"

namespace prognosa {

/// How a column's cells are read.
enum class Reading : std::uint8_t {
  numbers,   ///< Until a cell is not one.
  text,      ///< `NA` and the like are missing.
  verbatim,  ///< Only an empty cell is missing.
  skipped
};

/// Whole rows of a file, few enough to stay in cache.
struct CsvChunk {
  std::string_view text;
  Row first_line = 0;
  Row first_row = 0;  ///< Where its rows go in the table. It has room for one a line.
  Row rows = 0;
  std::vector<Row> empty_rows;

  /// By column: text codes refer to the chunk's own levels.
  std::vector<std::vector<std::string>> levels;

  /// By column: whether it was to be read as numbers but holds text.
  std::vector<bool> holds_text;
};

std::vector<CsvChunk> split_into_chunks(const SourceTable& source, const CsvDialect& dialect);

/// Reads the chunk into its rows of `source`, whose columns are the header's and have room.
void parse_chunk(CsvChunk& chunk, const CsvDialect& dialect, std::span<const Reading> readings, SourceTable& source);

}  // namespace prognosa
