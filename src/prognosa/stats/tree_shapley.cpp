#include "prognosa/stats/tree_shapley.h"

#include <boost/math/special_functions/beta.hpp>
#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>
#include <bit>

#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"

namespace prognosa {
namespace {

/// A bit for each feature on the way to a leaf, which is set if the row fails a split on it.
using Failures = std::uint64_t;

class TreeWalk {
 public:
  TreeWalk(const FeatureRows& x, Matrix& values) : x_(x), values_(values) {}

  void visit(const Tree& tree, std::size_t place, std::vector<std::int32_t> path,
             const std::vector<Failures>& failures) {
    const TreeNode& node = tree[place];
    if (node.is_leaf()) {
      share_out(node.value, path, failures);
      return;
    }
    const auto bit = static_cast<std::size_t>(std::ranges::find(path, node.feature) - path.begin());
    if (bit == path.size()) path.push_back(node.feature);
    if (path.size() > 64)
      refuse("a tree splits on over 64 terms on its way to one leaf. Fit fewer --leaves to explain it.");
    std::vector<Failures> left = failures;
    std::vector<Failures> right = failures;
    for (std::size_t row = 0; row < failures.size(); ++row)
      (node.sends_left(x_.values[row * x_.features + node.feature]) ? right : left)[row] |= Failures{1} << bit;
    visit(tree, place + 1, path, left);
    visit(tree, node.right, path, right);
  }

 private:
  /// A mix of a row and a reference reaches the leaf if it has the `a` features that the reference fails from the row,
  /// and the `b` that the row fails from the reference. Each of the first gains (a - 1)! b! / (a + b)! of the leaf, and
  /// each of the others loses a! (b - 1)! / (a + b)!.
  void share_out(double leaf, std::span<const std::int32_t> path, const std::vector<Failures>& failures) {
    boost::unordered_flat_map<Failures, double> shares;
    for (const Failures own : failures) shares[own] += leaf / static_cast<double>(failures.size());
    boost::unordered_flat_map<Failures, std::vector<double>> by_failures;
    for (const auto& entry : shares) {
      const Failures own = entry.first;
      std::vector<double>& values = by_failures[own] = std::vector<double>(path.size());
      for (const auto& [other, share] : shares) {
        if ((own & other) != 0) continue;
        const double a = std::popcount(other);
        const double b = std::popcount(own);
        const double gain = a == 0 ? 0 : share * boost::math::beta(a, b + 1);
        const double loss = b == 0 ? 0 : share * boost::math::beta(b, a + 1);
        for (std::size_t bit = 0; bit < path.size(); ++bit)
          values[bit] +=
              gain * static_cast<double>((other >> bit) & 1U) - loss * static_cast<double>((own >> bit) & 1U);
      }
    }
    for (std::size_t row = 0; row < failures.size(); ++row) {
      const std::vector<double>& values = by_failures[failures[row]];
      for (std::size_t bit = 0; bit < path.size(); ++bit)
        values_(row, static_cast<std::size_t>(path[bit])) += values[bit];
    }
  }

  const FeatureRows& x_;
  Matrix& values_;
};

}  // namespace

Matrix tree_shapley_values(std::span<const Tree> trees, const FeatureRows& x) {
  const Shards shards(trees.size(), 8, 4);
  std::vector<Matrix> parts(shards.size());
  parallel_for(shards.size(), [&](std::size_t shard) {
    parts[shard] = Matrix(x.rows(), x.features);
    for (const Tree& tree : trees.subspan(shards[shard].begin, shards[shard].size()))
      TreeWalk(x, parts[shard]).visit(tree, 0, {}, std::vector<Failures>(x.rows()));
  });
  Matrix values(x.rows(), x.features);
  for (const Matrix& part : parts) values += part;
  return values;
}

}  // namespace prognosa
