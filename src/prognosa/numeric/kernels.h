#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "prognosa/numeric/matrix.h"

// The vector kernels. The instruction set is chosen at run time. A pointer to a row holds `x.stride` values, and a
// pointer to weights holds `x.rows`.
namespace prognosa {

/// `out[i] = x[i] . coefficients`.
void multiply_rows(RowBlock x, const double* coefficients, double* out);

/// `sum += x' weights`.
void add_weighted_rows(RowBlock x, const double* weights, double* sum);

/// `gram += x' diag(weights) x`. Only the lower triangle of the result is meaningful. Weights may be negative.
void add_weighted_gram(RowBlock x, const double* weights, Matrix& gram);

/// Row `i` of `sums` becomes `tail + sum of weights[j] x[j] over j >= i`, for `i` from 0 to `x.rows` inclusive.
void weighted_suffix_sums(RowBlock x, const double* weights, const double* tail, Matrix& sums);

/// The greatest argument that `exp_in_place` tells from a greater one.
inline constexpr double largest_exponent = 700;

/// Arguments are clamped to +-`largest_exponent`, and must not be NaN.
void exp_in_place(std::span<double> values);

/// Arguments must be positive.
void log_in_place(std::span<double> values);

/// `1 - exp(-value)`, accurate for small values. A missing value stays missing.
void complement_of_exp_in_place(std::span<double> values);

std::size_t count_byte(std::string_view bytes, char wanted);

}  // namespace prognosa
