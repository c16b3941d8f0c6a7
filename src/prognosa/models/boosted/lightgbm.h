#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "prognosa/stats/logistic_likelihood.h"
#include "prognosa/stats/trees.h"

// All that knows LightGBM. Each call uses the caller's `own_threads()`, and its result does not depend on them.
namespace prognosa::lightgbm {

struct Parameters {
  std::int64_t leaves = 0;
  std::int64_t bins = 0;
  std::int64_t least_in_leaf = 0;
  double learning_rate = 0;
  double feature_fraction = 1;
  double ridge = 0;
  std::vector<Row> factors;  ///< The features that are levels.
};

using Handle = std::unique_ptr<void, int (*)(void*)>;

/// Features sorted into bins, once for every booster.
class Bins {
 public:
  Bins(const FeatureRows& x, const Parameters& parameters);

  /// These rising rows with their outcomes, each starting from the log odds `start`.
  Handle subset(std::span<const Row> rows, const BinaryOutcomes& outcomes, double start) const;

  const std::string& parameters() const { return parameters_; }

 private:
  std::string parameters_;
  Handle all_;
};

struct GrownTrees {
  std::vector<Tree> trees;
  std::vector<double> gains;  ///< By feature, the fall in deviance that its splits were chosen for.
};

/// Boosts the weighted log-likelihood of a yes-or-no outcome.
class Booster {
 public:
  /// `held_out` may be empty.
  Booster(const Bins& bins, std::span<const Row> training, std::span<const Row> held_out,
          const BinaryOutcomes& outcomes, double start, std::uint32_t seed);

  /// A round in which no split helps adds nothing.
  void add_round();

  /// The weighted mean of minus the log-likelihood.
  double held_out_loss() const;

  GrownTrees first_rounds(std::size_t rounds) const;

 private:
  Handle training_;
  Handle held_out_;
  Handle booster_;
  std::vector<int> trees_by_round_{0};
};

}  // namespace prognosa::lightgbm
