#pragma once

#include <vector>

#include "prognosa/numeric/penalised_quadratic.h"
#include "prognosa/stats/partial_likelihood.h"

namespace prognosa {

/// Maximises `loglik / n - lambda (a |b| + (1 - a) b^2 / 2)` over standardised columns, as `glmnet` does (Simon et al.
/// 2011), for one `lambda` after another. `a` is the L1 ratio.
///
/// It is a proximal quasi-Newton method. The information matrix is worked out rarely and updated by BFGS, so most steps
/// cost two passes over the rows, and coordinate descent runs on the matrix alone.
class ElasticNet {
 public:
  /// Keeps references to the first two.
  ElasticNet(const RiskSets& sets, const CoxDesign& design, Ties ties, double l1_ratio);

  /// The least `lambda` at which every coefficient is 0, or for ridge, `glmnet`'s stand-in for it.
  double largest_lambda() const { return largest_lambda_; }

  /// Moves on from the last solution, until the squared distance left is under `tolerance` standard errors.
  /// False if it does not converge.
  bool solve(double lambda, double tolerance);

  const std::vector<double>& coefficients() const { return coefficients_; }
  double loglik() const { return loglik_; }

  /// The coefficients whose columns are constant.
  std::vector<bool> aliased() const;

  /// As `evaluate_for_score` leaves it at the coefficients.
  const PartialLikelihood& likelihood() const { return likelihood_; }

 private:
  void standardise();
  void refresh_information();
  void update_information(std::span<const double> step, std::span<const double> old_score);
  bool climb(std::vector<double> step, const PenaltyWeights& penalty);

  PartialLikelihood likelihood_;
  double l1_ratio_;
  double total_weight_ = 0;
  std::vector<double> scale_;  ///< Each coefficient's column's standard deviation.
  double largest_lambda_ = 0;
  std::vector<double> coefficients_;
  double loglik_;
  std::vector<double> score_;
  Matrix information_;
};

}  // namespace prognosa
