#include "prognosa/numeric/panel_kernels.h"

#include <algorithm>
#include <numbers>

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prognosa/numeric/panel_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

constexpr hn::CappedTag<float, 16> floats;
constexpr hn::RebindToSigned<decltype(floats)> integers;
constexpr std::size_t width = hn::MaxLanes(floats);
constexpr std::size_t block_rows = 1024;  // stays in the first cache, and keeps single-precision sums short
using Vector = hn::Vec<decltype(floats)>;

void copy_marked(const float* column, std::span<const std::uint64_t> marks, float* out) {
  for (std::uint64_t word : marks) {
    for (std::size_t i = 0; i < 64; i += width, column += width, word >>= width) {
      const std::uint64_t bits = word & ((std::uint64_t{1} << width) - 1);
      out +=
          hn::CompressBitsStore(hn::LoadU(floats, column), reinterpret_cast<const std::uint8_t*>(&bits), floats, out);
    }
  }
}

template <std::size_t Count>
struct Predictor {
  Predictor(std::span<const float* const> from, const PanelCoefficients& coefficients, double scale) {
    std::ranges::copy(from, columns.begin());
    for (std::size_t j = 0; j <= Count; ++j) factors[j] = hn::Set(floats, static_cast<float>(scale * coefficients[j]));
  }

  HWY_INLINE Vector at(std::size_t row) const {
    Vector sum = factors[0];
    for (std::size_t j = 0; j < Count; ++j) sum = hn::MulAdd(factors[j + 1], hn::LoadU(floats, columns[j] + row), sum);
    return sum;
  }

  std::array<const float*, Count> columns;
  Vector factors[Count + 1];
};

/// `1 / (1 + 2^t)` to 5 digits, from Taylor's series of `2^t` about the nearest whole number.
HWY_INLINE Vector logistic_of_power(Vector t) {
  constexpr float l = std::numbers::ln2_v<float>;
  t = hn::Clamp(t, hn::Set(floats, -40), hn::Set(floats, 40));
  const auto whole = hn::NearestInt(t);
  const Vector rest = hn::Sub(t, hn::ConvertTo(floats, whole));
  Vector power = hn::MulAdd(rest, hn::Set(floats, l * l * l * l / 24), hn::Set(floats, l * l * l / 6));
  power = hn::MulAdd(rest, power, hn::Set(floats, l * l / 2));
  power = hn::MulAdd(rest, power, hn::Set(floats, l));
  power = hn::MulAdd(rest, power, hn::Set(floats, 1));
  power = hn::BitCast(floats, hn::Add(hn::BitCast(integers, power), hn::ShiftLeft<23>(whole)));
  return hn::Div(hn::Set(floats, 1), hn::Add(power, hn::Set(floats, 1)));
}

/// Adds the sums whose later factor is one of the columns `First` to `Last`. Few enough stay in registers.
template <std::size_t First, std::size_t Last>
HWY_INLINE void add_sums(const float* const* columns, IndexRange rows, const float* chances, LogisticSums& sums) {
  Vector first[Last + 1];
  Vector second[Last + 1][Last + 1];
  for (std::size_t i = First; i <= Last; ++i) {
    first[i] = hn::Zero(floats);
    for (std::size_t j = 0; j <= i; ++j) second[i][j] = hn::Zero(floats);
  }
  for (std::size_t row = rows.begin; row < rows.end; row += width, chances += width) {
    const Vector p = hn::Load(floats, chances);
    const Vector variance = hn::NegMulAdd(p, p, p);
    HWY_UNROLL(6)
    for (std::size_t i = First; i <= Last; ++i) {
      const Vector x = i == 0 ? hn::Set(floats, 1) : hn::LoadU(floats, columns[i - 1] + row);
      const Vector weighted = hn::Mul(variance, x);
      first[i] = hn::MulAdd(p, x, first[i]);
      second[i][0] = hn::Add(second[i][0], weighted);
      HWY_UNROLL(6)
      for (std::size_t j = 1; j <= i; ++j)
        second[i][j] = hn::MulAdd(weighted, hn::LoadU(floats, columns[j - 1] + row), second[i][j]);
    }
  }
  for (std::size_t i = First; i <= Last; ++i) {
    sums.first[i] += hn::ReduceSum(floats, first[i]);
    for (std::size_t j = 0; j <= i; ++j) sums.second[i][j] += hn::ReduceSum(floats, second[i][j]);
  }
}

template <std::size_t Count>
LogisticSums sums_of(std::span<const float* const> columns, IndexRange rows, const PanelCoefficients& coefficients) {
  const Predictor<Count> predictor(columns, coefficients, -std::numbers::log2e);
  LogisticSums sums;
  HWY_ALIGN float chances[block_rows + width];
  for (std::size_t begin = rows.begin; begin < rows.end; begin += block_rows) {
    const IndexRange block{begin, std::min(rows.end, begin + block_rows)};
    for (std::size_t i = 0; i < block.size(); i += width)
      hn::Store(logistic_of_power(predictor.at(begin + i)), floats, chances + i);
    hn::StoreU(hn::Zero(floats), floats, chances + block.size());  // so that the rows past the end add nothing
    add_sums<0, std::min<std::size_t>(Count, 2)>(predictor.columns.data(), block, chances, sums);
    if constexpr (Count >= 3)
      add_sums<3, std::min<std::size_t>(Count, 4)>(predictor.columns.data(), block, chances, sums);
    if constexpr (Count == 5) add_sums<5, 5>(predictor.columns.data(), block, chances, sums);
  }
  return sums;
}

template <std::size_t Count>
void histogram_of(std::span<const float* const> columns, IndexRange rows, const PanelCoefficients& coefficients,
                  std::span<std::uint32_t> counts) {
  const Predictor<Count> predictor(columns, coefficients, 1);
  const Vector last = hn::Set(floats, static_cast<float>(counts.size() - 1));
  HWY_ALIGN std::int32_t bins[block_rows];
  for (std::size_t begin = rows.begin; begin < rows.end; begin += block_rows) {
    const std::size_t size = std::min(block_rows, rows.end - begin);
    for (std::size_t i = 0; i < size; i += width) {
      hn::Store(hn::ConvertInRangeTo(integers, hn::Clamp(predictor.at(begin + i), hn::Zero(floats), last)), integers,
                bins + i);
    }
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < size; ++i) ++counts[static_cast<std::uint32_t>(bins[i])];
  }
}

LogisticSums logistic_sums(std::span<const float* const> columns, IndexRange rows,
                           const PanelCoefficients& coefficients) {
  constexpr std::array by_width{sums_of<1>, sums_of<2>, sums_of<3>, sums_of<4>, sums_of<5>};
  return by_width[columns.size() - 1](columns, rows, coefficients);
}

void add_to_histogram(std::span<const float* const> columns, IndexRange rows, const PanelCoefficients& coefficients,
                      std::span<std::uint32_t> counts) {
  constexpr std::array by_width{histogram_of<1>, histogram_of<2>, histogram_of<3>, histogram_of<4>, histogram_of<5>};
  by_width[columns.size() - 1](columns, rows, coefficients, counts);
}

}  // namespace
}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace prognosa {

HWY_EXPORT(copy_marked);
HWY_EXPORT(logistic_sums);
HWY_EXPORT(add_to_histogram);

void copy_marked(const float* column, std::span<const std::uint64_t> marks, float* out) {
  HWY_DYNAMIC_DISPATCH(copy_marked)(column, marks, out);
}

LogisticSums logistic_sums(std::span<const float* const> columns, IndexRange rows,
                           const PanelCoefficients& coefficients) {
  return HWY_DYNAMIC_DISPATCH(logistic_sums)(columns, rows, coefficients);
}

void add_to_histogram(std::span<const float* const> columns, IndexRange rows, const PanelCoefficients& coefficients,
                      std::span<std::uint32_t> counts) {
  HWY_DYNAMIC_DISPATCH(add_to_histogram)(columns, rows, coefficients, counts);
}

}  // namespace prognosa
#endif
