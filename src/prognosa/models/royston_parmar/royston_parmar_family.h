#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// Royston and Parmar's flexible parametric models, as `flexsurv::flexsurvspline`.
Family royston_parmar_family();

}  // namespace prognosa
