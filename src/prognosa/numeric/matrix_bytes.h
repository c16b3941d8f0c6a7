#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/numeric/matrix.h"

// Matrices as they pass between the processes of one cluster, which share a byte order. No file holds them.
namespace prognosa {

std::string to_bytes(std::span<const Matrix> matrices);
std::vector<Matrix> matrices_from(std::string_view bytes);

/// A matrix of one row.
template <class Values>
Matrix row_matrix(const Values& values) {
  Matrix matrix(1, values.size());
  std::ranges::transform(values, matrix.row(0).begin(), [](auto value) { return static_cast<double>(value); });
  return matrix;
}

}  // namespace prognosa
