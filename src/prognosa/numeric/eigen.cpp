#include "prognosa/numeric/eigen.h"

#include <Eigen/Eigenvalues>

namespace prognosa {

Eigensystem symmetric_eigensystem(const Matrix& a) {
  const auto size = static_cast<Eigen::Index>(a.rows());
  const Eigen::OuterStride<> stride(static_cast<Eigen::Index>(a.stride()));
  using Strided = Eigen::OuterStride<>;
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      Eigen::Map<const Eigen::MatrixXd, 0, Strided>(a.row(0).data(), size, size, stride));
  Eigensystem system{std::vector<double>(a.rows()), Matrix(a.rows(), a.rows())};
  Eigen::Map<Eigen::VectorXd>(system.values.data(), size) = solver.eigenvalues().reverse();
  // Eigen's columns are our rows.
  Eigen::Map<Eigen::MatrixXd, 0, Strided>(system.vectors.row(0).data(), size, size, stride) =
      solver.eigenvectors().rowwise().reverse();
  return system;
}

}  // namespace prognosa
