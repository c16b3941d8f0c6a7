#include "prognosa/stats/trees.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/base/parallel.h"

// clang-format off
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "prognosa/stats/trees.cpp"
#include <hwy/foreach_target.h>
#include "prognosa/numeric/lanes-inl.h"
// clang-format on

HWY_BEFORE_NAMESPACE();
namespace prognosa::HWY_NAMESPACE {
namespace {

using Rows = Lanes<16>;

/// 1 in the lanes that go left at a split of a factor.
Rows in_levels(const TreeNode& node, const double* codes) {
  std::array<double, Rows::width> left{};
  for (std::size_t i = 0; i < Rows::width; ++i) left[i] = node.sends_left(codes[i]) ? 1 : 0;
  return Rows::load(left.data(), 0);
}

/// Every node is worked out for all lanes, from the leaves up. For small trees that beats a branch for each row.
Rows value_of_tree(const Tree& tree, const double* x, double* below) {
  for (std::size_t n = tree.size(); n-- > 0;) {
    const TreeNode& node = tree[n];
    if (node.is_leaf()) {
      Rows(node.value).store(below, n);
      continue;
    }
    const auto feature = static_cast<std::size_t>(node.feature);
    const Rows left = Rows::load(below, n + 1);
    const Rows right = Rows::load(below, node.right);
    if (!node.levels.empty()) {
      in_levels(node, x + feature * Rows::width).if_above(0, left, right).store(below, n);
    } else if (node.missing_goes_left) {
      Rows::load(x, feature).if_above(node.value, right, left).store(below, n);
    } else {
      Rows::load(x, feature).if_at_most(node.value, left, right).store(below, n);
    }
  }
  return Rows::load(below, 0);
}

void sum_trees(std::span<const Tree> trees, const FeatureRows& x, std::span<const Row> rows, double* sums) {
  std::size_t most_nodes = 0;
  for (const Tree& tree : trees) most_nodes = std::max(most_nodes, tree.size());
  std::vector<double> below(most_nodes * Rows::width);
  std::vector<double> by_feature(x.features * Rows::width);
  for (std::size_t first = 0; first < rows.size(); first += Rows::width) {
    const std::size_t count = std::min(Rows::width, rows.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const float* row = &x.values[rows[first + i] * x.features];
      for (std::size_t f = 0; f < x.features; ++f) by_feature[f * Rows::width + i] = row[f];
    }
    Rows sum;
    for (const Tree& tree : trees) sum += value_of_tree(tree, by_feature.data(), below.data());
    std::array<double, Rows::width> lanes{};
    sum.store(lanes.data(), 0);
    std::copy_n(lanes.begin(), count, sums + first);
  }
}

}  // namespace
}  // namespace prognosa::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace prognosa {

HWY_EXPORT(sum_trees);

std::vector<double> sum_of_trees(std::span<const Tree> trees, const FeatureRows& x, std::span<const Row> rows) {
  std::vector<double> sums(rows.size());
  parallel_blocks(rows.size(), 512, [&](IndexRange block) {
    HWY_DYNAMIC_DISPATCH(sum_trees)(trees, x, rows.subspan(block.begin, block.size()), &sums[block.begin]);
  });
  return sums;
}

}  // namespace prognosa
#endif
