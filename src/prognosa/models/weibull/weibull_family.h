#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// Weibull regression with proportional hazards. It is the example of docs/adding-a-model.md.
Family weibull_family();

}  // namespace prognosa
