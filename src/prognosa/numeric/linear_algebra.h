#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"

namespace prognosa {

/// Over the length of `a`.
double dot(std::span<const double> a, std::span<const double> b);

/// `v' A v`.
double quadratic_form(const Matrix& a, std::span<const double> v);

/// `x' diag(weights) x`, or `x' x` with no weights.
Matrix cross_product(const Matrix& x, std::span<const double> weights = {});

Matrix multiply(const Matrix& a, const Matrix& b);
Matrix transposed(const Matrix& a);

/// `bread * meat * bread`, for symmetric matrices.
Matrix sandwich(const Matrix& bread, const Matrix& meat);

/// The rows and columns `indices` of a square matrix.
Matrix submatrix(const Matrix& a, std::span<const std::size_t> indices);

/// Of one or more matrices, added in order.
Matrix sum_of(std::vector<Matrix> parts);

/// Copies the lower triangle onto the upper.
void mirror_lower_triangle(Matrix& a);

/// `A = L D L'` for a positive semidefinite `A`. As in R, a column that depends on earlier ones is aliased: it is left
/// out, and its entries in solutions and the inverse are 0. Pivoting libraries would drop some other column.
class Cholesky {
 public:
  /// A pivot is zero when it is tiny beside its diagonal entry, or beside its entry in `usual_diagonal`.
  explicit Cholesky(const Matrix& a, std::span<const double> usual_diagonal = {});

  bool aliased(std::size_t column) const { return pivots_[column] == 0; }
  std::size_t rank() const;
  double log_determinant() const;
  std::vector<double> solve(std::span<const double> b) const;
  Matrix inverse() const;

  /// Turns independent standard normal draws into one whose covariance is the inverse.
  std::vector<double> correlate(std::vector<double> draws) const;

 private:
  void solve_transposed(std::span<double> x) const;

  Matrix lower_;
  std::vector<double> pivots_;
};

}  // namespace prognosa
