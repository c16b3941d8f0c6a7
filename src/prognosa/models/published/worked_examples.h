#pragma once

#include "prognosa/base/toml_file.h"
#include "prognosa/features/terms.h"
#include "prognosa/models/model.h"

namespace prognosa {

/// Predicts for the patient of each `[[example]]`, and refuses an answer that does not round to the one given.
void check_worked_examples(const TomlFile& file, const Model& model, const Terms& terms);

}  // namespace prognosa
