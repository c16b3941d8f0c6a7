#pragma once

#include <cpp11/list.hpp>
#include <cpp11/strings.hpp>

#include <span>
#include <string>

#include "prognosa/base/table.h"

namespace prognosa::r {

/// From named columns as `plain_column` leaves them: doubles, logicals, or integer codes with UTF-8 `levels`.
Table table_from(std::string name, const cpp11::list& columns);

/// A named list of data frames, whose columns are doubles, logicals or text.
cpp11::writable::list data_frames_from(std::span<const Table> tables);

cpp11::writable::strings strings_from(std::span<const std::string> texts);

}  // namespace prognosa::r
