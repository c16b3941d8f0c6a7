#include "prognosa/numeric/matrix_json.h"

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/missing.h"

namespace prognosa {

Json matrix_to_json(const Matrix& matrix) {
  Json rows = Json::array();
  for (std::size_t i = 0; i < matrix.rows(); ++i) rows.emplace_back(matrix.row(i).first(matrix.cols()));
  return rows;
}

Matrix matrix_from_json(const Json& json, std::size_t rows, std::size_t cols) {
  require_intact(json.is_array() && json.size() == rows, "matrices");
  Matrix matrix(rows, cols);
  for (std::size_t i = 0; i < rows; ++i) {
    require_intact(json[i].is_array() && json[i].size() == cols, "matrices");
    for (std::size_t j = 0; j < cols; ++j) matrix(i, j) = number_or(json[i][j], missing);
  }
  return matrix;
}

Matrix square_matrix_or_none(const Json& json, std::size_t size) {
  return matrix_from_json(json, json.empty() ? 0 : size, size);
}

}  // namespace prognosa
