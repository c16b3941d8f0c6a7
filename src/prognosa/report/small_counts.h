#pragma once

#include <deque>

#include "prognosa/base/table.h"

namespace prognosa {

/// Stands for a count that is hidden because it is small. JSON shows it as no value.
inline constexpr double small_count = -infinity;

/// The tables that may leave a hospital, after the CMS cell size suppression policy: no count from 1 to
/// under `min_count`, and nothing that gives one away. A table that has no rule here is left out.
std::deque<Table> tables_for_report(std::deque<Table> tables, std::size_t min_count);

}  // namespace prognosa
