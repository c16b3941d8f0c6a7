#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/parallel.h"
#include "prognosa/numeric/newton.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

struct BinaryOutcomes {
  std::vector<std::uint8_t> happened;
  std::vector<double> weight;

  /// Whether each row dies by the horizon, weighted to undo censoring. Those censored before it weigh 0.
  static BinaryOutcomes at_horizon(const Outcomes& outcomes, double horizon);

  /// The same for snapshots that `start` at different times. Late ones are censored sooner, so a model that can tell
  /// the time needs weights from within narrow spans of it. A span in which nobody is followed to the horizon weighs 0.
  static BinaryOutcomes at_horizon_by_start(const Outcomes& outcomes, std::span<const double> start, double horizon);

  /// The rows of each class that have some weight.
  std::size_t count(bool happening) const;

  /// Over all the rows, with their weights.
  double log_odds() const;
};

/// `x` with a first column of ones.
Matrix with_intercept(const Matrix& x);

/// The weighted log-likelihood of a logistic regression whose first column is the intercept, less `ridge / 2` times the
/// squares of the other coefficients.
class LogisticLikelihood {
 public:
  /// Keeps references to its arguments. `offset` may be empty.
  LogisticLikelihood(const Matrix& x, const BinaryOutcomes& outcomes, double ridge = 0,
                     std::span<const double> offset = {});

  double evaluate(std::span<const double> coefficients);

  /// At the coefficients last given to `evaluate`, like the next two.
  std::vector<double> score() const;
  Derivatives derivatives() const;

  /// The score of each `cluster[row]`.
  Matrix cluster_scores(std::span<const Row> cluster) const;

  /// The best fit with the intercept alone.
  std::vector<double> null_coefficients() const;

  /// With no `start`, it starts from that.
  Maximum maximise(std::vector<double> start = {});

 private:
  double evaluate_block(IndexRange rows);

  const Matrix& x_;
  const BinaryOutcomes& outcomes_;
  double ridge_;
  std::span<const double> offset_;
  std::vector<double> coefficients_;  ///< Padded like a row.
  std::vector<double> residual_;      ///< Weighted, like the next.
  std::vector<double> variance_;
};

}  // namespace prognosa
