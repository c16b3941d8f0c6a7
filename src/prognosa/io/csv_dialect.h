#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "prognosa/cohort/source.h"

namespace prognosa {

inline constexpr std::size_t longest_row = std::size_t{16} << 20U;

/// How one file spells its table.
struct CsvDialect {
  char separator = ',';
  char decimal_mark = '.';
  char line_end = '\n';
  bool may_quote = true;
  std::vector<std::string> header;  ///< Empty if the file has none.
  std::string_view body;            ///< All that follows the header.
  Row header_line = 1;
};

/// Finds the separator, the header under any title rows, and the decimal mark, from the start of `text`.
CsvDialect detect_dialect(std::string_view text, const ReadHints& hints);

}  // namespace prognosa
