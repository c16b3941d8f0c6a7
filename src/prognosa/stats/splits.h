#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// A random `fraction` of the patients who died and of those who did not, in rising order.
std::vector<Row> draw_test_patients(std::span<const double> event, double fraction, std::uint64_t seed);

/// The rows below `count` that are not among the rising `rows`.
std::vector<Row> other_rows(std::span<const Row> rows, std::size_t count);

}  // namespace prognosa
