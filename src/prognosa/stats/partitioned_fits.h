#pragma once

#include "prognosa/stats/baseline.h"
#include "prognosa/stats/estimates.h"
#include "prognosa/stats/logistic_likelihood.h"
#include "prognosa/stats/partition_sums.h"

// Exact fits to rows that stay in their partitions. The outcomes here are those of cells, weighted by their rows.
namespace prognosa {

struct PartitionedRows {
  const Partitions& partitions;
  std::size_t patients = 0;
  std::vector<double> largest;  ///< By column, as in `CoxDesign`.
  std::vector<double> mean_square;

  /// How many patients have a row in these cells.
  std::size_t patients_in(std::span<const Row> cells) const;
};

/// All that the partitions need to work out their patients' scores in one fit.
struct ScoreQuestion {
  std::vector<Place> places;
  Matrix effects;
  Matrix weighted;  ///< By place, like the next: the parts of its `Exposure`.
  Matrix death_means;
  Expansion expansion;
  Matrix bread;  ///< The inverse of its information, which stays with the driver.
};

/// The cross product of the patients' scores in several fits with one expansion, set side by side.
Matrix joint_scores(const Partitions& partitions, std::span<const ScoreQuestion* const> fits);

struct PartitionedCoxFit {
  Estimates estimates;
  std::vector<Baseline> baselines;              ///< Set if the fit converged.
  std::shared_ptr<const ScoreQuestion> scores;  ///< Set if it is robust too.
};

/// With `robust`, errors are clustered by patient, as they are in the next.
PartitionedCoxFit fit_partitioned_cox(const PartitionedRows& rows, RiskSets cells, Expansion expansion, Ties ties,
                                      bool robust);

/// `counts` are the cells' rows.
Estimates fit_partitioned_logistic(const PartitionedRows& rows, const BinaryOutcomes& cells,
                                   std::span<const double> counts, bool robust);

}  // namespace prognosa
