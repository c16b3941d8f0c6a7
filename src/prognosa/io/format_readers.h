#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "prognosa/cohort/source.h"

// A reader for each format. `name` is the table's, such as `patients`.
namespace prognosa {

using Path = std::filesystem::path;

/// What a compressed file may grow to: 1 GB, or 200 times its size if that is more.
inline std::uintmax_t most_unpacked_bytes(const Path& path) {
  return std::max<std::uintmax_t>(1'000'000'000, 200 * file_size(path));
}

SourceTable read_text(const Path& path, std::string name, const ReadHints& hints);
SourceTable read_gzip(const Path& path, std::string name, const ReadHints& hints);
SourceTable read_parquet(const Path& path, std::string name, const ReadHints& hints);
SourceTable read_arrow(const Path& path, std::string name, const ReadHints& hints);

/// SAS, Stata or SPSS, by the extension.
SourceTable read_statistical(const Path& path, std::string name, const ReadHints& hints);

/// The sheet of this name or, if `may_be_alone`, the workbook's only sheet with cells.
std::optional<SourceTable> find_sheet(const Path& path, std::string name, const ReadHints& hints, bool may_be_alone);
SourceTable read_sheet(const Path& path, std::string name, const ReadHints& hints);

}  // namespace prognosa
