#pragma once

#include <span>
#include <vector>

#include "prognosa/cohort/cohort.h"

namespace prognosa {

/// The records of several series as one, under the first's name. It has values if all do, with units settled as within
/// one table.
Series merge_series(std::span<const Series* const> parts);

/// The records of several tables as one, with a series for each name.
Records merge_records(std::vector<Records> tables);

}  // namespace prognosa
