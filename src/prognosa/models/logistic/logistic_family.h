#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// `glm`, on a column or on death by each of some horizons.
Family logistic_family();

}  // namespace prognosa
