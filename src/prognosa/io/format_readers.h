#pragma once

#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "prognosa/base/memory.h"
#include "prognosa/cohort/source.h"

// A reader for each format. `name` is the table's, such as `patients`.
namespace prognosa {

using Path = std::filesystem::path;

/// What a compressed file may grow to: 1 GB, or 200 times its size if that is more.
inline std::uintmax_t most_unpacked_bytes(const Path& path) {
  return std::max<std::uintmax_t>(1'000'000'000, 200 * file_size(path));
}

/// Refuses a table whose cells cannot all be in memory.
inline void require_room_for(const std::string& file, std::size_t rows, std::size_t columns) {
  require_memory(static_cast<double>(rows) * static_cast<double>((columns + 1) * sizeof(Row)),
                 fmt::format("the {} of {}", count_of(rows, "row"), file),
                 "Split the cohort, or take out the columns that are not needed.");
}

/// Takes a table's rows a part at a time. There is at least one part, and a column's type may differ between them.
struct Batches {
  std::function<void(SourceTable)> use;
  bool is_whole = false;  ///< Asks for just one.
};

void read_text(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);
void read_gzip(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);
void read_parquet(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);
void read_arrow(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);

/// SAS, Stata or SPSS, by the extension.
void read_statistical(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);

/// The sheet of this name or, if `may_be_alone`, the workbook's only sheet with cells.
std::optional<SourceTable> find_sheet(const Path& path, const std::string& name, const ReadHints& hints,
                                      bool may_be_alone);
void read_sheet(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);

}  // namespace prognosa
