#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "prognosa/base/parallel.h"

// Single-precision kernels over a few columns, each of which has `column_slack` readable values past its last row.
namespace prognosa {

inline constexpr std::size_t widest_panel = 5;
inline constexpr std::size_t column_slack = 64;

/// Copies the values whose bit is set to the start of `out`. `column` has 64 values for each word.
void copy_marked(const float* column, std::span<const std::uint64_t> marks, float* out);

/// An intercept, then a coefficient for each column.
using PanelCoefficients = std::array<double, widest_panel + 1>;

/// With `p` the logistic function of a row's linear predictor and `x` the row led by 1.
struct LogisticSums {
  PanelCoefficients first{};                                 ///< Of `p x`.
  std::array<PanelCoefficients, widest_panel + 1> second{};  ///< Of `p (1 - p) x x'`, in the lower triangle.
};

LogisticSums logistic_sums(std::span<const float* const> columns, IndexRange rows,
                           const PanelCoefficients& coefficients);

/// Counts each row at the whole part of its linear predictor, or at the nearer end of `counts`.
void add_to_histogram(std::span<const float* const> columns, IndexRange rows, const PanelCoefficients& coefficients,
                      std::span<std::uint32_t> counts);

}  // namespace prognosa
