#pragma once

#include <cstddef>

namespace prognosa {

/// `c = a b`. Each entry is summed in the order of `depth`, so a row's result never depends on the other rows.
/// `cols` is a multiple of 4 for doubles, and of 16 for floats.
template <class T>
struct Product {
  std::size_t rows;
  std::size_t cols;
  std::size_t depth;
  const T* a;
  std::size_t a_row_step;
  std::size_t a_depth_step;  ///< With 1 for the step above, `a` is read transposed.
  const T* b;
  std::size_t b_stride;
  T* c;
  std::size_t c_stride;
};

void compute(const Product<float>& product);
void compute(const Product<double>& product);

}  // namespace prognosa
