#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace prognosa {

std::string_view trim_padded(std::string_view text);

/// Without leading and trailing white space, no-break spaces included. Inline, since every cell passes through it.
inline std::string_view trim(std::string_view text) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~'; };
  return !text.empty() && is_plain(text.front()) && is_plain(text.back()) ? text : trim_padded(text);
}

/// Unicode's NFKC case folding, so that names and levels match in any case and however their accents are stored.
std::string fold_case(std::string_view text);
bool same_name(std::string_view a, std::string_view b);

/// The same, but a `pattern` that ends in `*` fits every name that starts so.
bool fits_name(std::string_view pattern, std::string_view name);
bool fits_any(std::span<const std::string> patterns, std::string_view name);

/// The pieces between separators, trimmed.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(std::span<const std::string> parts, std::string_view separator);

/// The same for a message: the first few, and how many more there are.
std::string join_some(std::span<const std::string> parts, std::string_view separator, std::size_t most = 12);

/// The whole of `text` as a number.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

/// The number that it would be if it were printed with so many.
double to_significant_digits(double value, int digits);

/// Whether a cell says that it has no value: empty, `NA`, `.`, `NULL` and the like.
bool is_missing_code(std::string_view cell);

/// Whether `text` is all digits and separators, as `1,234.5` is.
bool looks_numeric(std::string_view text);

/// 16 hexadecimal digits that tell one text from another (FNV-1a).
std::string digest_of(std::string_view text);

/// `1 patient`, `2,500 patients`.
std::string count_of(std::size_t count, std::string_view noun);
std::string with_thousands(std::size_t count);

/// ` Did you mean 'x'?` for a near miss; otherwise a sentence that lists the first of the known names.
std::string suggest(std::string_view unknown, std::span<const std::string> known);

}  // namespace prognosa
