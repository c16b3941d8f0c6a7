#pragma once

#include <memory>
#include <vector>

#include "prognosa/numeric/newton.h"
#include "prognosa/numeric/penalised_quadratic.h"

namespace prognosa {

/// A concave log-likelihood, with what a penalty needs to know of its columns.
struct PenalisedProblem {
  virtual ~PenalisedProblem() = default;

  virtual double evaluate(std::span<const double> coefficients) = 0;

  /// Both are at the coefficients last given to `evaluate`.
  virtual std::vector<double> score() = 0;
  virtual Derivatives derivatives_at(std::span<const double> coefficients) = 0;

  std::vector<double> scale;   ///< Each coefficient's column's standard deviation, or 0 if it is constant.
  std::vector<double> start;   ///< The best fit with no columns.
  std::size_t intercepts = 0;  ///< How many coefficients at the start are constant, and go free.
  double total_weight = 0;
  double deviance_units = 0;  ///< What a deviance is divided by: the deaths, or the rows.
};

/// Maximises `loglik / n - lambda (a |b| + (1 - a) b^2 / 2)` over standardised columns, as `glmnet` does (Simon et al.
/// 2011), for one `lambda` after another. `a` is the L1 ratio.
///
/// It is a proximal quasi-Newton method. The information matrix is worked out rarely and updated by BFGS, so most steps
/// cost two passes over the rows, and coordinate descent runs on the matrix alone.
class ElasticNet {
 public:
  ElasticNet(std::unique_ptr<PenalisedProblem> problem, double l1_ratio);

  /// The least `lambda` at which every coefficient is 0, or for ridge, `glmnet`'s stand-in for it.
  double largest_lambda() const { return largest_lambda_; }

  /// Moves on from the last solution, until the squared distance left is under `tolerance` standard errors.
  /// False if it does not converge.
  bool solve(double lambda, double tolerance);

  const std::vector<double>& coefficients() const { return coefficients_; }
  double loglik() const { return loglik_; }

  /// The coefficients whose columns are constant.
  std::vector<bool> aliased() const;

  const PenalisedProblem& problem() const { return *problem_; }

 private:
  bool is_constant(std::size_t j) const { return j >= problem_->intercepts && problem_->scale[j] == 0; }
  void refresh_information();
  void update_information(std::span<const double> step, std::span<const double> old_score);
  bool climb(std::vector<double> step, const PenaltyWeights& penalty);

  std::unique_ptr<PenalisedProblem> problem_;
  double l1_ratio_;
  double largest_lambda_ = 0;
  std::vector<double> coefficients_;
  double loglik_;
  std::vector<double> score_;
  Matrix information_;
};

}  // namespace prognosa
