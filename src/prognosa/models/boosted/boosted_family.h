#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

Family boosted_family();

}  // namespace prognosa
