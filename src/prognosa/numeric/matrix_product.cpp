#include "prognosa/numeric/matrix_product.h"

#include <algorithm>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prognosa/numeric/matrix_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
using Tag = hn::CappedTag<T, sizeof(T) == sizeof(float) ? 16 : 4>;

/// A tile of `c` whose sums stay in registers. `p` starts at the tile.
template <std::size_t Rows, std::size_t Vectors, class T>
HWY_INLINE void add_tile(const Product<T>& p, const T* a, T* c, bool continues) {
  constexpr Tag<T> tag;
  constexpr std::size_t width = hn::MaxLanes(tag);
  hn::Vec<Tag<T>> sums[Rows][Vectors];
  HWY_UNROLL(12)
  for (std::size_t r = 0; r < Rows; ++r) {
    for (std::size_t v = 0; v < Vectors; ++v)
      sums[r][v] = continues ? hn::LoadU(tag, c + r * p.c_stride + v * width) : hn::Zero(tag);
  }
  const T* b = p.b;
  for (std::size_t k = 0; k < p.depth; ++k, a += p.a_depth_step, b += p.b_stride) {
    hn::Vec<Tag<T>> right[Vectors];
    for (std::size_t v = 0; v < Vectors; ++v) right[v] = hn::LoadU(tag, b + v * width);
    HWY_UNROLL(12)
    for (std::size_t r = 0; r < Rows; ++r) {
      const auto left = hn::Set(tag, a[r * p.a_row_step]);
      for (std::size_t v = 0; v < Vectors; ++v) sums[r][v] = hn::MulAdd(left, right[v], sums[r][v]);
    }
  }
  HWY_UNROLL(12)
  for (std::size_t r = 0; r < Rows; ++r) {
    for (std::size_t v = 0; v < Vectors; ++v) hn::StoreU(sums[r][v], tag, c + r * p.c_stride + v * width);
  }
}

template <std::size_t Vectors, class T>
HWY_NOINLINE void add_strip(const Product<T> p, bool continues) {
  constexpr std::size_t most = 12 / Vectors;  // 12 sums hide the latency of a multiply-add, and fit 16 registers
  std::size_t row = 0;
  for (; row + most <= p.rows; row += most)
    add_tile<most, Vectors>(p, p.a + row * p.a_row_step, p.c + row * p.c_stride, continues);
  for (; row + 2 <= p.rows; row += 2)
    add_tile<2, Vectors>(p, p.a + row * p.a_row_step, p.c + row * p.c_stride, continues);
  if (row < p.rows) add_tile<1, Vectors>(p, p.a + row * p.a_row_step, p.c + row * p.c_stride, continues);
}

template <class T>
void compute_product(const Product<T>& whole) {
  constexpr std::size_t width = hn::MaxLanes(Tag<T>());
  const std::size_t cached_depth = whole.a_depth_step == 1 ? 256 : 128;  // a transposed `a` takes a cache line a step
  for (std::size_t k = 0; k == 0 || k < whole.depth; k += cached_depth) {
    for (std::size_t col = 0; col < whole.cols; col += 2 * width) {
      Product<T> strip = whole;
      strip.depth = std::min(cached_depth, whole.depth - k);
      strip.a += k * whole.a_depth_step;
      strip.b += k * whole.b_stride + col;
      strip.c += col;
      (col + width < whole.cols ? add_strip<2, T> : add_strip<1, T>)(strip, k > 0);
    }
  }
}

void compute_floats(const Product<float>& product) { compute_product(product); }
void compute_doubles(const Product<double>& product) { compute_product(product); }

}  // namespace
}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace prognosa {

HWY_EXPORT(compute_floats);
HWY_EXPORT(compute_doubles);

void compute(const Product<float>& product) { HWY_DYNAMIC_DISPATCH(compute_floats)(product); }
void compute(const Product<double>& product) { HWY_DYNAMIC_DISPATCH(compute_doubles)(product); }

}  // namespace prognosa
#endif
