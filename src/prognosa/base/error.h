#pragma once

#include <fmt/format.h>

#include <utility>

#include "prognosa/base/failures.h"

namespace prognosa {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> message, Args&&... args) {
  throw InputError(fmt::format(message, std::forward<Args>(args)...));
}

}  // namespace prognosa
