#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// What trees split on, row after row. A factor holds its level's number, and a missing value is NaN.
struct FeatureRows {
  std::size_t features = 0;
  std::vector<float> values;

  std::size_t rows() const { return values.size() / features; }
};

struct TreeNode {
  static constexpr std::int32_t leaf = -1;

  std::int32_t feature = leaf;
  double value = 0;  ///< A leaf's own, or else the greatest value that goes left.
  std::uint32_t right = 0;
  bool missing_goes_left = false;
  std::vector<std::int32_t> levels;  ///< In a split of a factor, those that go left, in rising order.

  bool is_leaf() const { return feature == leaf; }
  bool sends_left(double x) const {
    if (!levels.empty()) return !is_missing(x) && std::ranges::binary_search(levels, static_cast<std::int32_t>(x));
    return is_missing(x) ? missing_goes_left : x <= value;
  }
};

/// The root comes first, a left child straight after its parent, and a right child later.
using Tree = std::vector<TreeNode>;

/// For each of the `rows` of `x`, the sum of the leaves that it reaches.
std::vector<double> sum_of_trees(std::span<const Tree> trees, const FeatureRows& x, std::span<const Row> rows);

}  // namespace prognosa
