#pragma once

#include <arrow/type_fwd.h>

#include "prognosa/io/format_readers.h"

namespace prognosa {

/// What the same table would give as CSV, but that the dictionary columns among `factors` keep their levels.
SourceTable from_arrow(const arrow::Table& table, const Path& path, const std::string& name, const ReadHints& hints,
                       const std::vector<std::string>& factors = {});

}  // namespace prognosa
