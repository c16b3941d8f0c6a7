#pragma once

#include <string>
#include <string_view>

#include "prognosa/io/format_readers.h"

namespace prognosa {

/// A table from UTF-8 text with commas, semicolons, tabs or bars. A column is numeric if all its cells are numbers or
/// missing. Title rows, empty rows and nameless columns are left out. `file` and `name` are for messages.
void parse_csv(std::string_view text, const std::string& file, const std::string& name, const ReadHints& hints,
               const Batches& batches);

}  // namespace prognosa
