#pragma once

#include <nlohmann/json_fwd.hpp>

namespace prognosa {

/// Keeps keys in the order written, so that files read from the top down.
using Json = nlohmann::ordered_json;

}  // namespace prognosa
