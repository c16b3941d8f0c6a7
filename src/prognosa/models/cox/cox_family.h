#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// Cox's proportional hazards model, as `survival::coxph`.
Family cox_family();

}  // namespace prognosa
