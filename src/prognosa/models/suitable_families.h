#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

struct SuitableFamily {
  const Family* family;
  Settings defaults;  ///< A penalty, if the deaths are few for its coefficients.
  Settings own;       ///< In place of the training's: for a family that takes no gaps, the terms that have none.
};

/// The families, but for the ensemble, that the training's terms and deaths can support. Notes why each other is not.
std::vector<SuitableFamily> suitable_families(const Training& training, const Context& context);

}  // namespace prognosa
