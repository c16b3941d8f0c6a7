#pragma once

#include <string_view>

namespace prognosa {

inline constexpr std::string_view version = PROGNOSA_VERSION;

}  // namespace prognosa
