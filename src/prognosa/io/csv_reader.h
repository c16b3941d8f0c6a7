#pragma once

#include <string>
#include <string_view>

#include "prognosa/cohort/source.h"

namespace prognosa {

/// A table from UTF-8 text with commas, semicolons, tabs or bars. A column is numeric if all its cells are numbers or
/// missing. Title rows, empty rows and nameless columns are left out. `file` and `name` are for messages.
SourceTable parse_csv(std::string_view text, std::string file, std::string name, const ReadHints& hints);

}  // namespace prognosa
