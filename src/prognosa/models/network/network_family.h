#pragma once

#include <vector>

#include "prognosa/models/model.h"

namespace prognosa {

/// DeepSurv, DeepHit, Nnet-survival and Cox-Time.
std::vector<Family> network_families();

}  // namespace prognosa
