#pragma once

#include <cmath>
#include <limits>

namespace prognosa {

/// A number that is not there: an empty cell, or a result that does not exist.
inline constexpr double missing = std::numeric_limits<double>::quiet_NaN();
inline constexpr double infinity = std::numeric_limits<double>::infinity();

inline bool is_missing(double value) { return std::isnan(value); }

}  // namespace prognosa
