#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prognosa/models/training_set.h"
#include "prognosa/stats/estimates.h"
#include "prognosa/stats/spline_curve.h"

namespace prognosa {

/// One scale with one set of knots.
struct Candidate {
  Scale scale;
  std::vector<double> knots;  ///< In log days, with the two outer ones.
  Estimates estimates;
  double loglik = missing;  ///< Over imputations, the mean.
  double r2_d = missing;
  std::string fault;  ///< Why it cannot be used, if it cannot.

  std::size_t interior_knots() const { return knots.size() - 2; }
};

struct CandidatePlan {
  std::vector<Scale> scales;
  std::vector<std::vector<double>> knots;
  bool robust = false;  ///< Errors are clustered by patient.
  bool with_r2 = false;
};

/// The log death times' least and greatest, and `interior` of their even centiles between (Royston and Parmar 2002).
std::vector<double> centile_knots(std::span<const double> sorted_log_deaths, std::size_t interior);

/// Fits every scale with every set of knots, by knots and then scale.
std::vector<Candidate> fit_candidates(const TrainingSet& set, const CandidatePlan& plan);

}  // namespace prognosa
