#pragma once

#include <string_view>

namespace prognosa {

/// Refuses work that needs more memory than the machine, its container or `ulimit -v` allows. `bytes` is the least that
/// the work can do with, so nothing that could fit is refused.
void require_memory(double bytes, std::string_view work, std::string_view remedy);

}  // namespace prognosa
