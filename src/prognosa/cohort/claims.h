#pragma once

#include <string>
#include <vector>

#include "prognosa/cohort/mapping.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {

/// Patterns that cover the columns which may hold a table's codes.
std::vector<std::string> possible_code_columns(const TableMapping& mapping);

/// If the table has columns of codes, as `dx1`, `dx2` are, gives it a row for each code, under `name`. Codes are in
/// capitals and lose their dots. Empty and invalid ones are counted and dropped.
void lengthen_claims(SourceTable& source, const TableMapping& mapping, Problems& problems);

}  // namespace prognosa
