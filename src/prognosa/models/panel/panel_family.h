#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// The best few labs of all their combinations, as a logistic model for each horizon.
Family panel_family();

}  // namespace prognosa
