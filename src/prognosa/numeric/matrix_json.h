#pragma once

#include "prognosa/base/json.h"
#include "prognosa/numeric/matrix.h"

namespace prognosa {

/// A list of rows.
Json matrix_to_json(const Matrix& matrix);
Matrix matrix_from_json(const Json& json, std::size_t rows, std::size_t cols);

/// An empty list is a matrix with no rows.
Matrix square_matrix_or_none(const Json& json, std::size_t size);

}  // namespace prognosa
