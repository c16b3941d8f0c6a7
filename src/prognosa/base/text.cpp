#include "prognosa/base/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <memory>

#include "prognosa/base/number_parser.h"

namespace prognosa {
namespace {

bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](char c) { return static_cast<unsigned char>(c) < 128; });
}

/// Edits between two names, counting a swap of neighbours as one (Damerau 1964).
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::vector<std::size_t>> edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  for (std::size_t i = 0; i <= a.size(); ++i) {
    for (std::size_t j = 0; j <= b.size(); ++j) {
      if (i == 0 || j == 0) {
        edits[i][j] = i + j;
        continue;
      }
      const std::size_t replaced = edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      edits[i][j] = std::min({edits[i - 1][j] + 1, edits[i][j - 1] + 1, replaced});
      const bool swapped = i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1];
      if (swapped) edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
    }
  }
  return edits[a.size()][b.size()];
}

}  // namespace

std::string_view trim_padded(std::string_view text) {
  constexpr std::string_view no_break_space = "\xC2\xA0";

  const auto is_blank = [](char c) { return c == ' ' || (c >= '\t' && c <= '\r'); };
  while (!text.empty() && (is_blank(text.front()) || text.starts_with(no_break_space))) {
    text.remove_prefix(is_blank(text.front()) ? 1 : no_break_space.size());
  }
  while (!text.empty() && (is_blank(text.back()) || text.ends_with(no_break_space))) {
    text.remove_suffix(is_blank(text.back()) ? 1 : no_break_space.size());
  }
  return text;
}

std::string fold_case(std::string_view text) {
  std::string folded(text);
  if (!is_ascii(text)) {
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> normal(
        utf8proc_NFKC_Casefold(reinterpret_cast<const utf8proc_uint8_t*>(folded.c_str())), std::free);
    if (normal) folded = reinterpret_cast<const char*>(normal.get());
  }
  for (char& c : folded) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return folded;
}

bool same_name(std::string_view a, std::string_view b) {
  if (a.size() != b.size() && is_ascii(a) && is_ascii(b)) return false;
  return a == b || fold_case(a) == fold_case(b);
}

bool fits_name(std::string_view pattern, std::string_view name) {
  if (!pattern.ends_with('*')) return same_name(pattern, name);
  return fold_case(name).starts_with(fold_case(pattern.substr(0, pattern.size() - 1)));
}

bool fits_any(std::span<const std::string> patterns, std::string_view name) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) { return fits_name(pattern, name); });
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  while (true) {
    const std::size_t end = text.find(separator);
    parts.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return parts;
    text.remove_prefix(end + 1);
  }
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string join_some(std::span<const std::string> parts, std::string_view separator, std::size_t most) {
  if (parts.size() <= most + 1) return join(parts, separator);
  return fmt::format("{} and {} more", join(parts.first(most), separator), with_thousands(parts.size() - most));
}

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  double value = 0;
  return parse_number_into(text, decimal_mark, value) ? std::optional(value) : std::nullopt;
}

double to_significant_digits(double value, int digits) {
  return parse_number(fmt::format("{:.{}g}", value, digits)).value_or(value);
}

bool is_missing_code(std::string_view cell) {
  static constexpr std::array<std::string_view, 10> codes{"",    "NA",  ".",    "NULL", "null",
                                                          "N/A", "n/a", "#N/A", "NaN",  "nan"};
  return cell.size() <= 4 && std::ranges::find(codes, cell) != codes.end();
}

bool looks_numeric(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos &&
         text.find_first_not_of("0123456789.,' \xC2\xA0\xE2\x80\xAF", text.starts_with('-') ? 1 : 0) ==
             std::string_view::npos;
}

std::string with_thousands(std::size_t count) { return fmt::to_string(fmt::group_digits(count)); }

std::string digest_of(std::string_view text) {
  std::uint64_t hash = 14695981039346656037U;
  for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 1099511628211U;
  return fmt::format("{:016x}", hash);
}

std::string count_of(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", with_thousands(count), noun, count == 1 ? "" : "s");
}

std::string suggest(std::string_view unknown, std::span<const std::string> known) {
  constexpr std::size_t most_listed = 12;
  constexpr std::size_t longest_compared = 80;
  if (known.empty()) return "";
  const std::string wanted = fold_case(unknown.substr(0, longest_compared));
  const auto distance = [&](const std::string& name) {
    return edit_distance(wanted, fold_case(name.substr(0, longest_compared)));
  };
  const std::string& nearest = *std::ranges::min_element(known, {}, distance);
  const bool abbreviates = wanted.size() >= 3 && fold_case(nearest).starts_with(wanted);
  if (abbreviates || distance(nearest) <= std::max<std::size_t>(1, (wanted.size() + 1) / 3)) {
    return fmt::format(" Did you mean '{}'?", nearest);
  }
  return fmt::format(" Choose from: {}{}.", join(known.first(std::min(known.size(), most_listed)), ", "),
                     known.size() > most_listed ? ", .." : "");
}

}  // namespace prognosa
