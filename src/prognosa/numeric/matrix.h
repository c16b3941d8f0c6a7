#pragma once

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "prognosa/base/memory.h"

namespace prognosa {

/// Consecutive rows of a `Matrix`.
struct RowBlock {
  const double* data;
  std::size_t rows;
  std::size_t stride;
};

/// Row-major, with each row padded by zeros to whole vectors so that kernels need no remainder loop.
class Matrix {
 public:
  static constexpr std::size_t padding = 4;

  Matrix() = default;

  /// All zeros.
  Matrix(std::size_t rows, std::size_t cols) : Matrix(unfilled(rows, cols)) { clear(); }

  /// For a caller that will write every row, padding included.
  static Matrix unfilled(std::size_t rows, std::size_t cols) {
    Matrix matrix;
    matrix.cols_ = cols;
    matrix.stride_ = (cols + padding - 1) / padding * padding;
    matrix.resize_rows(rows);
    return matrix;
  }

  std::size_t rows() const { return rows_; }
  std::size_t cols() const { return cols_; }
  std::size_t stride() const { return stride_; }

  double& operator()(std::size_t i, std::size_t j) { return values_[i * stride_ + j]; }
  double operator()(std::size_t i, std::size_t j) const { return values_[i * stride_ + j]; }

  /// A row with its padding.
  std::span<double> row(std::size_t i) { return {values_.data() + i * stride_, stride_}; }
  std::span<const double> row(std::size_t i) const { return {values_.data() + i * stride_, stride_}; }

  RowBlock block(std::size_t begin, std::size_t end) const {
    return {values_.data() + begin * stride_, end - begin, stride_};
  }
  RowBlock block() const { return block(0, rows_); }

  void clear() { std::ranges::fill(values_, 0.0); }

  /// New rows are unfilled.
  void resize_rows(std::size_t rows) {
    require_memory(static_cast<double>(rows) * static_cast<double>(stride_ * sizeof(double)), "this model",
                   "Use fewer times, terms or levels.");
    rows_ = rows;
    values_.resize(rows * stride_);
  }

  Matrix& operator+=(const Matrix& other) {
    for (std::size_t i = 0; i < values_.size(); ++i) values_[i] += other.values_[i];
    return *this;
  }

  Matrix& operator*=(double factor) {
    for (double& value : values_) value *= factor;
    return *this;
  }

 private:
  /// Leaves new elements unfilled, so that a large matrix is first touched by the threads that fill it.
  template <class T>
  struct Unfilled : std::allocator<T> {
    template <class U>
    struct rebind {  // NOLINT(readability-identifier-naming): the standard's name
      using other = Unfilled<U>;
    };
    template <class U, class... Args>
    void construct(U* place, Args&&... args) {
      if constexpr (sizeof...(Args) > 0) std::construct_at(place, std::forward<Args>(args)...);
    }
  };

  std::size_t rows_ = 0;
  std::size_t cols_ = 0;
  std::size_t stride_ = 0;
  std::vector<double, Unfilled<double>> values_;
};

}  // namespace prognosa
