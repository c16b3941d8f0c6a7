#include "prognosa/numeric/linear_algebra.h"

#include <boost/container/small_vector.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/matrix_product.h"

namespace prognosa {
namespace {

/// Rounding leaves a dependent column about 1e-13 of its diagonal; a real one keeps far more.
constexpr double alias_tolerance = 1e-10;

}  // namespace

Matrix multiply(const Matrix& a, const Matrix& b) {
  Matrix product = Matrix::unfilled(a.rows(), b.cols());
  compute(Product<double>{a.rows(), b.stride(), b.rows(), a.block().data, a.stride(), 1, b.block().data, b.stride(),
                          product.row(0).data(), product.stride()});
  return product;
}

Matrix transposed(const Matrix& a) {
  Matrix turned(a.cols(), a.rows());
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < a.cols(); ++j) turned(j, i) = a(i, j);
  }
  return turned;
}

double dot(std::span<const double> a, std::span<const double> b) {
  return std::transform_reduce(a.begin(), a.end(), b.begin(), 0.0);
}

double quadratic_form(const Matrix& a, std::span<const double> v) {
  boost::container::small_vector<double, 128> scratch(2 * a.stride());
  std::ranges::copy(v.first(a.cols()), scratch.begin());
  double* product = scratch.data() + a.stride();
  add_weighted_rows(a.block(), scratch.data(), product);
  return dot(v.first(a.cols()), std::span(product, a.cols()));
}

Matrix cross_product(const Matrix& x, std::span<const double> weights) {
  const std::vector<double> ones(weights.empty() ? x.rows() : 0, 1.0);
  Matrix product(x.cols(), x.cols());
  add_weighted_gram(x.block(), weights.empty() ? ones.data() : weights.data(), product);
  mirror_lower_triangle(product);
  return product;
}

Matrix sandwich(const Matrix& bread, const Matrix& meat) { return multiply(multiply(bread, meat), bread); }

Matrix submatrix(const Matrix& a, std::span<const std::size_t> indices) {
  Matrix part(indices.size(), indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    for (std::size_t j = 0; j < indices.size(); ++j) part(i, j) = a(indices[i], indices[j]);
  }
  return part;
}

Matrix sum_of(std::vector<Matrix> parts) {
  for (const Matrix& part : std::span(parts).subspan(1)) parts[0] += part;
  return std::move(parts[0]);
}

void mirror_lower_triangle(Matrix& a) {
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < i; ++j) a(j, i) = a(i, j);
  }
}

Cholesky::Cholesky(const Matrix& a, std::span<const double> usual_diagonal)
    : lower_(a.rows(), a.rows()), pivots_(a.rows()) {
  std::vector<double> scaled(a.rows());  // the current row of L D
  for (std::size_t i = 0; i < a.rows(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      scaled[j] = aliased(j) ? 0 : a(i, j) - dot(std::span(scaled).first(j), lower_.row(j));
      lower_(i, j) = aliased(j) ? 0 : scaled[j] / pivots_[j];
    }
    const double pivot = a(i, i) - dot(std::span(scaled).first(i), lower_.row(i));
    const double scale = std::max({0.0, a(i, i), usual_diagonal.empty() ? 0 : usual_diagonal[i]});
    pivots_[i] = pivot > alias_tolerance * scale ? pivot : 0;
  }
}

std::size_t Cholesky::rank() const {
  return static_cast<std::size_t>(std::ranges::count_if(pivots_, [](double pivot) { return pivot != 0; }));
}

double Cholesky::log_determinant() const {
  double sum = 0;
  for (const double pivot : pivots_) sum += std::log(pivot);
  return sum;
}

std::vector<double> Cholesky::solve(std::span<const double> b) const {
  const std::size_t size = pivots_.size();
  std::vector<double> x(size);
  for (std::size_t i = 0; i < size; ++i) x[i] = aliased(i) ? 0 : b[i] - dot(std::span(x).first(i), lower_.row(i));
  for (std::size_t i = 0; i < size; ++i) x[i] = aliased(i) ? 0 : x[i] / pivots_[i];
  solve_transposed(x);
  return x;
}

void Cholesky::solve_transposed(std::span<double> x) const {
  for (std::size_t i = x.size(); i-- > 0;) {
    const double known = x[i];
    for (std::size_t j = 0; j < i; ++j) x[j] -= lower_(i, j) * known;
  }
}

std::vector<double> Cholesky::correlate(std::vector<double> draws) const {
  for (std::size_t i = 0; i < draws.size(); ++i) draws[i] = aliased(i) ? 0 : draws[i] / std::sqrt(pivots_[i]);
  solve_transposed(draws);
  return draws;
}

Matrix Cholesky::inverse() const {
  Matrix inverse(pivots_.size(), pivots_.size());
  for (std::size_t i = 0; i < inverse.rows(); ++i) {
    inverse(i, i) = 1;
    std::ranges::copy(solve(inverse.row(i)), inverse.row(i).begin());
  }
  return inverse;
}

}  // namespace prognosa
