#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace prognosa::api {

/// A message or help as Python and R spell options: `--max-age` becomes `max_age` in backticks.
std::string with_keywords(std::string_view text);

/// Runs `work`, and spells any refusal so.
void refusing_with_keywords(const std::function<void()>& work);

}  // namespace prognosa::api
