#pragma once

#include "prognosa/base/toml_file.h"
#include "prognosa/models/predictors.h"

namespace prognosa {

/// What a fit would have learned, as a published model's file states it: `terms`, `[levels]`, `[units]`, `[ranges]`
/// and `[centres]`.
Predictors stated_predictors(const TomlFile& file);

}  // namespace prognosa
