#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// No value may be NaN, here or below.
void sort_values(std::span<double> values);

/// The values that are not missing, in rising order.
std::vector<double> sorted_known(std::vector<double> values);

/// The rows in rising order of `values`. Equal values stay in row order.
std::vector<Row> sorted_order(std::span<const double> values);

/// How many of the rising values are at most `limit`. Free of branches, since inner loops call it.
inline std::size_t count_at_most(std::span<const double> sorted, double limit) {
  if (sorted.empty()) return 0;
  std::size_t first = 0;
  for (std::size_t count = sorted.size(); count > 1; count -= count / 2)
    first += sorted[first + count / 2] <= limit ? count / 2 : 0;
  return first + (sorted[first] <= limit ? 1 : 0);
}

/// `rows` in rising order of `key[row]`, which is below `keys`. Equal keys keep their order.
/// If `starts` is given, it gets the place of each key's first row, and the end.
template <class Key>
std::vector<Row> group_by_key(std::span<const Row> rows, const std::vector<Key>& key, std::size_t keys,
                              std::vector<Row>* starts = nullptr) {
  std::vector<Row> next(keys + 1);
  for (const Row row : rows) ++next[key[row] + 1];
  for (std::size_t k = 0; k < keys; ++k) next[k + 1] += next[k];
  if (starts != nullptr) *starts = next;
  std::vector<Row> grouped(rows.size());
  for (const Row row : rows) grouped[next[key[row]]++] = row;
  return grouped;
}

/// Quantile definitions, numbered as in R (Hyndman and Fan 1996).
enum class QuantileType : std::uint8_t { type6, type7 };
double quantile(std::span<const double> sorted, double probability, QuantileType type = QuantileType::type7);

}  // namespace prognosa
