#include "prognosa/numeric/matrix_bytes.h"

#include <array>
#include <cstring>
#include <stdexcept>

namespace prognosa {
namespace {

using Shape = std::array<std::size_t, 2>;

std::size_t bytes_in(const Matrix& matrix) { return matrix.rows() * matrix.stride() * sizeof(double); }

}  // namespace

std::string to_bytes(std::span<const Matrix> matrices) {
  std::string bytes;
  for (const Matrix& matrix : matrices) {
    const Shape shape{matrix.rows(), matrix.cols()};
    bytes.append(reinterpret_cast<const char*>(shape.data()), sizeof(shape));
    bytes.append(reinterpret_cast<const char*>(matrix.block().data), bytes_in(matrix));
  }
  return bytes;
}

std::vector<Matrix> matrices_from(std::string_view bytes) {
  const auto take_into = [&](void* place, std::size_t size) {
    if (size > bytes.size()) throw std::runtime_error("a message between partitions is cut short");
    if (size > 0) std::memcpy(place, bytes.data(), size);
    bytes.remove_prefix(size);
  };
  std::vector<Matrix> matrices;
  while (!bytes.empty()) {
    Shape shape{};
    take_into(shape.data(), sizeof(shape));
    Matrix& matrix = matrices.emplace_back(Matrix::unfilled(shape[0], shape[1]));
    take_into(matrix.row(0).data(), bytes_in(matrix));
  }
  return matrices;
}

}  // namespace prognosa
