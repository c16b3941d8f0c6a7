#pragma once

#include <functional>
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
  std::vector<SourceTable> measurements;
  std::vector<SourceTable> events;
  Table flow{"flow"};  ///< Empty unless the reader left patients out.
};

/// What a reader cannot tell from a file alone.
struct ReadHints {
  std::vector<std::string> text_columns;      ///< Kept as typed, so that the id `007` is not 7. `dx*` is a pattern.
  std::vector<std::string> expected_columns;  ///< They tell the header from a title above it.
  std::optional<char> decimal_mark;
  std::optional<std::string> encoding;  ///< Of text files, if it is not UTF-8.
  bool reads_only_expected = false;
  bool drops_time_of_day = false;
  bool tabs_need_no_quotes = false;  ///< Between tabs a quote is a letter, unless the header has one.

  std::function<void(const std::string& file)> on_open = [](const std::string&) {};  ///< From any thread.

  bool keeps_as_text(std::string_view column) const { return fits_any(text_columns, column); }
  bool reads(std::string_view column) const {
    return !column.empty() && (!reads_only_expected || fits_any(expected_columns, column));
  }
};

struct CohortQuery;
class Problems;
struct Holdings;

/// The seam between the core and file formats: an interface hands one of these to a task.
class Reader {
 public:
  virtual ~Reader() = default;
  virtual CohortTables read_cohort(const CohortQuery& query, Problems& problems) const = 0;
  virtual SourceTable read_table(const std::string& place, const ReadHints& hints) const = 0;
  virtual const Holdings& holdings() const = 0;
};

}  // namespace prognosa
