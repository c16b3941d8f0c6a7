#pragma once

#include <optional>

#include "prognosa/server/http.h"

namespace prognosa {

/// The embedded file at this path, if there is one. None holds anything of a model or a patient.
std::optional<HttpResponse> find_page(std::string_view path);

}  // namespace prognosa
