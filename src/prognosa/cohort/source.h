#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "prognosa/base/table.h"
#include "prognosa/base/text.h"

namespace prognosa {

/// A table as it was read, with the place of each row for messages.
struct SourceTable {
  Table table;
  std::string file;
  std::vector<Row> lines;  ///< The first line of the file is 1.
};

struct CohortTables {
  SourceTable patients;
  std::optional<SourceTable> measurements;
  std::optional<SourceTable> events;
};

/// What a reader cannot tell from a file alone.
struct ReadHints {
  std::vector<std::string> text_columns;      ///< Kept as typed, so that the id `007` is not 7.
  std::vector<std::string> expected_columns;  ///< They tell the header from a title above it.
  std::optional<char> decimal_mark;
  std::optional<std::string> encoding;  ///< Of text files, if it is not UTF-8.

  bool keeps_as_text(std::string_view column) const {
    return std::ranges::any_of(text_columns, [&](const std::string& name) { return same_name(name, column); });
  }
};

struct CohortHints {
  ReadHints patients;
  ReadHints records;
};

/// The seam between the core and file formats: an interface hands one of these to a task.
class Reader {
 public:
  virtual ~Reader() = default;
  virtual CohortTables read_cohort(const std::string& place, const CohortHints& hints) const = 0;
  virtual SourceTable read_table(const std::string& place, const ReadHints& hints) const = 0;
};

}  // namespace prognosa
