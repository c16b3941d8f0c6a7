#include "prognosa/numeric/kernels.h"

#include <algorithm>
#include <cstdint>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prognosa/numeric/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
#include <hwy/contrib/math/math-inl.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

// Vectors that run along a row are no wider than the rows' padding.
constexpr hn::CappedTag<double, Matrix::padding> along;
constexpr std::size_t width = hn::MaxLanes(along);
using Vector = hn::Vec<decltype(along)>;

/// `Count` rows at once, so that their sums do not wait on each other.
template <std::size_t Count>
void multiply_some_rows(const double* rows, std::size_t stride, const double* coefficients, double* out) {
  Vector sums[Count];
  for (Vector& sum : sums) sum = hn::Zero(along);
  for (std::size_t j = 0; j < stride; j += width) {
    const Vector factors = hn::LoadU(along, coefficients + j);
    for (std::size_t r = 0; r < Count; ++r)
      sums[r] = hn::MulAdd(hn::LoadU(along, rows + r * stride + j), factors, sums[r]);
  }
  for (std::size_t r = 0; r < Count; ++r) out[r] = hn::ReduceSum(along, sums[r]);
}

void multiply_rows(RowBlock x, const double* coefficients, double* out) {
  std::size_t i = 0;
  for (; i + 4 <= x.rows; i += 4) multiply_some_rows<4>(x.data + i * x.stride, x.stride, coefficients, out + i);
  for (; i < x.rows; ++i) multiply_some_rows<1>(x.data + i * x.stride, x.stride, coefficients, out + i);
}

/// Adds `x' weights` over `Count` vectors of columns, whose sums stay in registers.
template <std::size_t Count>
void add_row_strip(RowBlock x, const double* weights, std::size_t column, double* sum) {
  Vector sums[Count];
  for (std::size_t v = 0; v < Count; ++v) sums[v] = hn::LoadU(along, sum + column + v * width);
  for (std::size_t i = 0; i < x.rows; ++i) {
    const Vector weight = hn::Set(along, weights[i]);
    const double* row = x.data + i * x.stride + column;
    for (std::size_t v = 0; v < Count; ++v) sums[v] = hn::MulAdd(weight, hn::LoadU(along, row + v * width), sums[v]);
  }
  for (std::size_t v = 0; v < Count; ++v) hn::StoreU(sums[v], along, sum + column + v * width);
}

void add_weighted_rows(RowBlock x, const double* weights, double* sum) {
  constexpr std::size_t widest = 6;
  constexpr decltype(&add_row_strip<1>) strips[widest] = {add_row_strip<1>, add_row_strip<2>, add_row_strip<3>,
                                                          add_row_strip<4>, add_row_strip<5>, add_row_strip<6>};
  // Wide rows go a few at a time, so that memory is read in order.
  const std::size_t rows_at_once = x.stride <= widest * width ? x.rows : 8;
  for (std::size_t begin = 0; begin < x.rows; begin += rows_at_once) {
    const RowBlock part{x.data + begin * x.stride, std::min(rows_at_once, x.rows - begin), x.stride};
    for (std::size_t column = 0; column < x.stride; column += widest * width) {
      strips[std::min(widest, (x.stride - column) / width) - 1](part, weights + begin, column, sum);
    }
  }
}

/// One tile of the Gram matrix: `Matrix::padding` rows by `Count` vectors. `left` is the weighted columns of its rows.
template <std::size_t Count>
void add_gram_tile(RowBlock x, const double* left, std::size_t first_row, std::size_t column, Matrix& gram) {
  Vector sums[Matrix::padding][Count];
  for (auto& row : sums) {
    for (Vector& sum : row) sum = hn::Zero(along);
  }
  for (std::size_t i = 0; i < x.rows; ++i) {
    Vector right[Count];
    for (std::size_t v = 0; v < Count; ++v) right[v] = hn::LoadU(along, x.data + i * x.stride + column + v * width);
    for (std::size_t r = 0; r < Matrix::padding; ++r) {
      const Vector factor = hn::Set(along, left[i * Matrix::padding + r]);
      for (std::size_t v = 0; v < Count; ++v) sums[r][v] = hn::MulAdd(factor, right[v], sums[r][v]);
    }
  }
  double tile[Matrix::padding][Count * width];
  for (std::size_t r = 0; r < Matrix::padding; ++r) {
    for (std::size_t v = 0; v < Count; ++v) hn::StoreU(sums[r][v], along, tile[r] + v * width);
  }
  for (std::size_t r = 0; r < std::min(Matrix::padding, gram.rows() - first_row); ++r) {
    for (std::size_t j = 0; j < Count * width; ++j) gram(first_row + r, column + j) += tile[r][j];
  }
}

void add_weighted_gram(RowBlock x, const double* weights, Matrix& gram) {
  constexpr std::size_t cached_rows = 128;
  constexpr std::size_t widest = 3;  // 12 sums, 3 loads and a factor fill AVX2's 16 registers
  constexpr decltype(&add_gram_tile<1>) tiles[widest] = {add_gram_tile<1>, add_gram_tile<2>, add_gram_tile<3>};
  double left[cached_rows * Matrix::padding];
  for (std::size_t begin = 0; begin < x.rows; begin += cached_rows) {
    const RowBlock part{x.data + begin * x.stride, std::min(cached_rows, x.rows - begin), x.stride};
    for (std::size_t first_row = 0; first_row < x.stride; first_row += Matrix::padding) {
      for (std::size_t i = 0; i < part.rows; ++i) {
        for (std::size_t r = 0; r < Matrix::padding; r += width) {
          const Vector values = hn::LoadU(along, part.data + i * x.stride + first_row + r);
          hn::StoreU(hn::Mul(values, hn::Set(along, weights[begin + i])), along, left + i * Matrix::padding + r);
        }
      }
      const std::size_t end = first_row + Matrix::padding;
      for (std::size_t column = 0; column < end; column += widest * width) {
        tiles[std::min(widest, (end - column) / width) - 1](part, left, first_row, column, gram);
      }
    }
  }
}

void weighted_suffix_sums(RowBlock x, const double* weights, const double* tail, Matrix& sums) {
  sums.resize_rows(x.rows + 1);
  double* out = sums.row(0).data();
  std::copy_n(tail, x.stride, out + x.rows * x.stride);
  for (std::size_t i = x.rows; i-- > 0;) {
    const Vector weight = hn::Set(along, weights[i]);
    for (std::size_t at = i * x.stride; at < (i + 1) * x.stride; at += width) {
      hn::StoreU(hn::MulAdd(weight, hn::LoadU(along, x.data + at), hn::LoadU(along, out + at + x.stride)), along,
                 out + at);
    }
  }
}

constexpr hn::ScalableTag<double> widest_vector;

template <class Function>
void transform_in_place(std::span<double> values, Function function) {
  const auto d = widest_vector;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= values.size(); i += hn::Lanes(d))
    hn::StoreU(function(hn::LoadU(d, &values[i])), d, &values[i]);
  const std::size_t rest = values.size() - i;
  if (rest > 0) hn::StoreN(function(hn::LoadNOr(hn::Set(d, 1.0), d, &values[i], rest)), d, &values[i], rest);
}

template <class V>
V clamp_exponent(V x) {
  return hn::Clamp(x, hn::Set(widest_vector, -largest_exponent), hn::Set(widest_vector, largest_exponent));
}

void exp_in_place(std::span<double> values) {
  transform_in_place(values, [](auto x) HWY_ATTR { return hn::Exp(widest_vector, clamp_exponent(x)); });
}

void log_in_place(std::span<double> values) {
  transform_in_place(values, [](auto x) HWY_ATTR { return hn::Log(widest_vector, x); });
}

void complement_of_exp_in_place(std::span<double> values) {
  transform_in_place(values, [](auto x) HWY_ATTR {
    return hn::IfThenElse(hn::IsNaN(x), x, hn::Neg(hn::Expm1(widest_vector, clamp_exponent(hn::Neg(x)))));
  });
}

std::size_t count_byte(std::string_view bytes, char wanted) {
  const hn::ScalableTag<std::uint8_t> d;
  const auto* data = reinterpret_cast<const std::uint8_t*>(bytes.data());
  std::size_t count = 0;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= bytes.size(); i += hn::Lanes(d)) {
    count += hn::CountTrue(d, hn::Eq(hn::LoadU(d, data + i), hn::Set(d, static_cast<std::uint8_t>(wanted))));
  }
  for (; i < bytes.size(); ++i) count += bytes[i] == wanted ? 1 : 0;
  return count;
}

}  // namespace
}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace prognosa {

HWY_EXPORT(multiply_rows);
HWY_EXPORT(add_weighted_rows);
HWY_EXPORT(add_weighted_gram);
HWY_EXPORT(weighted_suffix_sums);
HWY_EXPORT(exp_in_place);
HWY_EXPORT(log_in_place);
HWY_EXPORT(complement_of_exp_in_place);
HWY_EXPORT(count_byte);

void multiply_rows(RowBlock x, const double* coefficients, double* out) {
  HWY_DYNAMIC_DISPATCH(multiply_rows)(x, coefficients, out);
}

void add_weighted_rows(RowBlock x, const double* weights, double* sum) {
  HWY_DYNAMIC_DISPATCH(add_weighted_rows)(x, weights, sum);
}

void add_weighted_gram(RowBlock x, const double* weights, Matrix& gram) {
  HWY_DYNAMIC_DISPATCH(add_weighted_gram)(x, weights, gram);
}

void weighted_suffix_sums(RowBlock x, const double* weights, const double* tail, Matrix& sums) {
  HWY_DYNAMIC_DISPATCH(weighted_suffix_sums)(x, weights, tail, sums);
}

void exp_in_place(std::span<double> values) { HWY_DYNAMIC_DISPATCH(exp_in_place)(values); }

void log_in_place(std::span<double> values) { HWY_DYNAMIC_DISPATCH(log_in_place)(values); }

void complement_of_exp_in_place(std::span<double> values) { HWY_DYNAMIC_DISPATCH(complement_of_exp_in_place)(values); }

std::size_t count_byte(std::string_view bytes, char wanted) { return HWY_DYNAMIC_DISPATCH(count_byte)(bytes, wanted); }

}  // namespace prognosa
#endif
