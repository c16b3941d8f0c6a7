#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "prognosa/cohort/problems.h"

// What the cells of a column mean, whatever format they came in.
namespace prognosa {

/// Makes levels that differ only in case or a closing full stop one, under the commonest spelling, and puts the levels
/// in byte order unless the column is a declared factor.
void tidy_levels(const SourceTable& source, Column& column, Problems& problems);

/// Makes the cells that hold one of `codes` missing, in all but the `spared` columns.
void blank_codes(SourceTable& source, std::span<const std::string> codes, std::span<const std::string> spared,
                 Problems& problems);

/// Makes a text column numeric if every cell of it is a number.
void settle_type(Column& column);

/// Each cell's `by_level[code]`.
std::vector<double> map_levels(const Column& text, std::span<const double> by_level);

/// The cells of a text column that are numbers, with the rest missing.
std::vector<double> numbers_in(const Column& text);

/// The rows that hold text which `numbers` has as missing.
std::vector<Row> rows_of_words(const Column& column, std::span<const double> numbers);

/// Whether a text column is over 90% numbers, and so is a numeric column with mistakes in it.
bool is_mostly_numeric(const Column& text);

/// Whether a column's numbers are dates such as 20201231, row numbers, or long and nearly all different, as ids are.
bool holds_ids_or_dates(const Column& column);

/// Why `text` is not a number, and what to write.
std::string describe_not_a_number(std::string_view text);

/// A column of finite numbers. Anything else is an error, whose message ends with `remedy`.
std::vector<double> read_numbers(const SourceTable& source, const Column& column, std::string_view remedy,
                                 Problems& problems);

/// Lab values. A limit such as `<5` is its number, and a word is missing.
std::vector<double> read_lab_values(const SourceTable& source, const Column& column, Problems& problems);

inline constexpr std::string_view name_the_death = "Say which code is death with --death-value.";

/// 1 for a death and 0 otherwise, from 1/0, true/false, yes/no or dead/alive, or else by `death_value`.
std::vector<double> read_deaths(const SourceTable& source, const Column& column,
                                const std::optional<std::string>& death_value, Problems& problems,
                                std::string_view remedy = name_the_death);

/// Orders two rows by their cells in `columns`. 0 means that they are the same there.
int compare_rows(std::span<const Column* const> columns, Row a, Row b);

}  // namespace prognosa
