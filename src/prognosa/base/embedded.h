#pragma once

#include <span>
#include <string_view>

namespace prognosa {

/// The bytes of an `#embed`, which are unsigned, as text.
inline std::string_view as_text(std::span<const unsigned char> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace prognosa
