#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// Spline-smoothed landmark Cox models, with follow-up periods fitted apart.
Family landmark_family();

}  // namespace prognosa
