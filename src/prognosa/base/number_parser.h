#pragma once

#include <fast_float/fast_float.h>

#include <memory>
#include <string_view>

namespace prognosa {

/// `parse_number` for loops over every cell of a file, which need it inline.
[[gnu::flatten]] inline bool parse_number_into(std::string_view text, char decimal_mark, double& value) {
  using fast_float::chars_format;
  const fast_float::parse_options options(chars_format::general | chars_format::allow_leading_plus, decimal_mark);
  const char* first = std::to_address(text.begin());
  const char* end = first + text.size();
  const auto parsed = fast_float::from_chars_advanced(first, end, value, options);
  return parsed.ec == std::errc() && parsed.ptr == end;
}

}  // namespace prognosa
