#include "prognosa/numeric/sort.h"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <bit>
#include <cmath>

namespace prognosa {
namespace {

/// Bits whose order as an unsigned number is the order of `value`.
std::uint64_t ordered_bits(double value) {
  constexpr std::uint64_t sign = std::uint64_t{1} << 63U;
  const auto bits = std::bit_cast<std::uint64_t>(value + 0.0);  // -0 + 0 is 0
  return (bits & sign) != 0 ? ~bits : bits | sign;
}

}  // namespace

void sort_values(std::span<double> values) { hwy::VQSort(values.data(), values.size(), hwy::SortAscending()); }

std::vector<double> sorted_known(std::vector<double> values) {
  std::erase_if(values, is_missing);
  sort_values(values);
  return values;
}

std::vector<Row> sorted_order(std::span<const double> values) {
  // The row takes the place of a value's last bits, since 64-bit keys sort several times faster than pairs.
  const std::uint64_t row_bits = std::bit_ceil(values.size()) - 1;
  std::vector<std::uint64_t> keys(values.size());
  std::uint64_t lost_bits = 0;
  for (std::size_t row = 0; row < values.size(); ++row) {
    keys[row] = (ordered_bits(values[row]) & ~row_bits) | row;
    lost_bits |= std::bit_cast<std::uint64_t>(values[row]) & row_bits;
  }
  hwy::VQSort(keys.data(), keys.size(), hwy::SortAscending());
  std::vector<Row> order(values.size());
  for (std::size_t i = 0; i < keys.size(); ++i) order[i] = static_cast<Row>(keys[i] & row_bits);
  if (lost_bits == 0) return order;

  const auto by_value = [&](Row a, Row b) { return values[a] < values[b]; };
  for (std::size_t begin = 0, end = 0; begin < keys.size(); begin = end) {
    while (end < keys.size() && (keys[end] ^ keys[begin]) <= row_bits) ++end;
    const auto run = std::span(order).subspan(begin, end - begin);
    if (!std::ranges::is_sorted(run, by_value)) std::ranges::stable_sort(run, by_value);
  }
  return order;
}

double quantile(std::span<const double> sorted, double probability, QuantileType type) {
  if (sorted.empty()) return missing;
  const auto last = static_cast<double>(sorted.size() - 1);
  const double place =
      std::clamp(type == QuantileType::type6 ? (last + 2) * probability - 1 : last * probability, 0.0, last);
  const auto below = static_cast<std::size_t>(place);
  const double share = place - static_cast<double>(below);
  return share == 0 ? sorted[below] : std::lerp(sorted[below], sorted[below + 1], share);
}

}  // namespace prognosa
