#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "prognosa/io/format_readers.h"

// Tables in files of any format.
namespace prognosa {

bool is_table_file(const Path& path);

/// The folder's file for a table, under any letter case. One in a format that cannot be read is found too, so that it
/// is refused and not passed over.
std::optional<Path> find_table(const Path& folder, std::string_view name);

SourceTable read_whole_table(const Path& path, const std::string& name, const ReadHints& hints);

/// Reads in batches, and keeps just the rows that `choose` gives for each. It may change a batch's columns.
SourceTable read_chosen_rows(const Path& path, const std::string& name, const ReadHints& hints,
                             const std::function<std::vector<Row>(SourceTable& batch)>& choose);

}  // namespace prognosa
