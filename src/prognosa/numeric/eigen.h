#pragma once

#include <vector>

#include "prognosa/numeric/matrix.h"

namespace prognosa {

struct Eigensystem {
  std::vector<double> values;  ///< Falling.
  Matrix vectors;              ///< A row for each value, of unit length.
};

Eigensystem symmetric_eigensystem(const Matrix& a);

}  // namespace prognosa
