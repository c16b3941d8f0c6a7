#pragma once

#include "prognosa/models/predictors.h"

namespace prognosa {

struct PartitionedRows;

/// What a family can learn from.
enum class Learning : std::uint8_t {
  regression,  ///< It needs `--missing`, and a death in every level.
  networks,    ///< It needs `--missing`.
  trees        ///< It takes missing values and levels as they are.
};

/// The snapshots that a model is fitted to, encoded.
struct TrainingSet {
  Points points;
  Outcomes outcomes;
  Predictors predictors;
  std::vector<Design> designs;  ///< One, or one for each imputation.
  std::size_t dropped = 0;

  /// If set, each point and outcome is a cell of the snapshots there, weighted by their number, and there is no design.
  std::shared_ptr<const PartitionedRows> partitioned;

  std::size_t snapshots() const;

  const std::vector<DesignColumn>& columns() const { return predictors.encoding.columns(); }

  /// The people behind the deaths in `period`.
  std::size_t patients_dying(Period period = {}) const;

  /// patients, patients_died, snapshots, deaths, dropped. Deaths are counted up to `horizon`.
  Cells summary(double horizon = infinity) const;
};

/// Looks up the training's `--terms` in its cohort.
Terms resolve_terms(const Training& training, std::optional<std::string> strata = std::nullopt);

/// The same for a family with no varying effects, which refuses `varying` unless the terms are shared.
Terms resolve_constant_terms(const Training& training, std::optional<std::string> strata = std::nullopt);

/// Refuses terms that use a patients column which holds the outcome.
void require_no_leak(const Cohort& cohort, std::span<const Row> patients, const Terms& terms);

/// The training snapshots of a family that cannot take late entry. Warns of those from before it.
Points points_from_entry(const Training& training, const Times& times, const Context& context);

/// Applies `--window` and `--missing`. For a regression it leaves out the snapshots in a level with no deaths, whose
/// coefficient would be infinite. Refuses if nobody is left, or nobody dies.
TrainingSet make_training_set(const Training& training, Terms terms, Points points, const Context& context,
                              Learning learning = Learning::regression);

}  // namespace prognosa
