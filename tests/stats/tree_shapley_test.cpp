#include "prognosa/stats/tree_shapley.h"

#include <algorithm>
#include <numeric>

#include "support/support.h"

namespace prognosa {
namespace {

constexpr std::size_t features = 4;

void grow(Tree& tree, int depth, Random& random) {
  const std::size_t place = tree.size();
  tree.push_back({.value = uniform(random, 0, 3)});
  if (depth == 0 || random.below(5) == 0) return;
  tree[place].feature = static_cast<std::int32_t>(random.below(features));
  tree[place].missing_goes_left = random.below(2) == 0;
  if (tree[place].feature == 0) tree[place].levels = {0, 2};
  grow(tree, depth - 1, random);
  tree[place].right = static_cast<std::uint32_t>(tree.size());
  grow(tree, depth - 1, random);
}

/// By the definition: every order of the features, from every reference row.
std::vector<double> plain_values(std::span<const Tree> trees, const FeatureRows& x, std::size_t row) {
  std::vector<double> values(features);
  std::vector<Row> order = all_rows(features);
  do {
    FeatureRows mixed = x;
    std::vector<double> before = sum_of_trees(trees, mixed, all_rows(x.rows()));
    for (const Row feature : order) {
      for (std::size_t other = 0; other < x.rows(); ++other)
        mixed.values[other * features + feature] = x.values[row * features + feature];
      const std::vector<double> after = sum_of_trees(trees, mixed, all_rows(x.rows()));
      values[feature] += (std::reduce(after.begin(), after.end()) - std::reduce(before.begin(), before.end())) /
                         (24 * static_cast<double>(x.rows()));
      before = after;
    }
  } while (std::ranges::next_permutation(order).found);
  return values;
}

TEST(TreeShapley, IsTheDefinition) {
  for_random_cases(15, [](Random& random) {
    std::vector<Tree> trees(3);
    for (Tree& tree : trees) grow(tree, 5, random);
    FeatureRows x{features};
    while (x.values.size() < 7 * features)
      x.values.push_back(static_cast<float>(random.below(9) == 0 ? missing : static_cast<double>(random.below(4))));
    const Matrix values = tree_shapley_values(trees, x);
    for (std::size_t row = 0; row < x.rows(); ++row)
      expect_close(values.row(row).first(features), plain_values(trees, x, row));
  });
}

}  // namespace
}  // namespace prognosa
