#pragma once

#include <string>
#include <vector>

#include "prognosa/base/results.h"
#include "prognosa/features/training_ranges.h"
#include "prognosa/stats/mixture.h"
#include "prognosa/trajectories/trajectories.h"

namespace prognosa {

/// Where some trajectories fall. Every vector has one entry a patient.
struct Projection {
  Matrix scores;
  std::vector<std::int32_t> cluster;
  std::vector<double> probability;  ///< Of the patient's own cluster.

  std::vector<Row> members(std::size_t of_cluster) const {
    return rows_where(cluster.size(), [&](Row row) { return std::cmp_equal(cluster[row], of_cluster); });
  }
};

/// Components and clusters that were learned from some trajectories, and can place any others.
struct TrajectoryModel {
  /// From the `rows` of `trajectories`. With `--clusters auto` it adds the table `mixtures`.
  static TrajectoryModel fit(const Trajectories& trajectories, std::span<const Row> rows, const Settings& settings,
                             Results& results, const Context& context);

  Projection project(const SparseCurves& scaled) const;

  /// From the least risk to the most. Two are `unpredictable` and `predictable`.
  std::vector<std::string> cluster_names() const;

  Settings settings;  ///< What a curve is, and what it counted back from.
  std::string unit;
  std::string predictor;        ///< A digest of the model whose risks these were, if any.
  TrainingRanges::Range range;  ///< Of the values before any transform.
  Pace pace;
  Mixture mixture;
};

}  // namespace prognosa
