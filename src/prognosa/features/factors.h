#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/base/column.h"
#include "prognosa/features/arguments.h"

// R's functions on factors.
namespace prognosa {

/// The levels that a constant in the terms, or `c(...)` of them, stands for. There is at least one.
std::vector<std::string> levels_named(const Expression& constants);

/// Puts `reference` first, if the factor has it.
Column relevel(Column factor, std::string_view reference);

/// The interval of each value: `(a,b]`, or `[a,b)` with `right = FALSE`. A value outside them all is missing.
Column cut(std::span<const double> values, const Arguments& arguments, const Expression& call);

/// Whether it is text whose levels are only true and false, which count as 1 and 0 where a number is needed.
bool is_logical(const Column& column);

/// Whether `column == other` asks for a level, and not for a number.
bool compares_levels(const Column& column, const Expression& other);

/// 1 where the factor has one of `levels`, 0 where it has another, and missing where it has none.
std::vector<double> has_level(const Column& factor, std::span<const std::string> levels);

}  // namespace prognosa
