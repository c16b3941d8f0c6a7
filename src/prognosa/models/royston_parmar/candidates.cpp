#include "prognosa/models/royston_parmar/candidates.h"

#include <algorithm>

#include "prognosa/models/royston_parmar/royston_parmar_model.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/clustered_variance.h"
#include "prognosa/stats/explained_variation.h"
#include "prognosa/stats/spline_likelihood.h"

namespace prognosa {
namespace {

constexpr double most_recovery = 0.01;

/// Fits the candidates to one complete design.
class Fitter {
 public:
  Fitter(const TrainingSet& set, const Design& design, const CandidatePlan& plan)
      : set_(set),
        plan_(plan),
        data_(set.outcomes, design.source(), varying_columns(set.predictors.encoding)),
        straight_(plan.scales.size()) {
    if (plan.with_r2) blom_.emplace(set.points.size());
  }

  std::vector<Candidate> fit_all() {
    std::vector<Candidate> candidates(plan_.knots.size() * plan_.scales.size());
    const auto fit_knots = [&](std::size_t k) {
      const std::vector<double>& knots = plan_.knots[k];
      std::optional<SplineDesign> design;
      if (are_spline_knots(knots)) design.emplace(data_, knots, data_.x);
      parallel_for(plan_.scales.size(), [&](std::size_t s) {
        Candidate& candidate = candidates[k * plan_.scales.size() + s] = {.scale = plan_.scales[s], .knots = knots};
        if (design) {
          fit(*design, s, candidate);
        } else {
          candidate.fault = "its knots coincide, since many deaths are on one day";
        }
      });
    };
    fit_knots(0);  // in a search this has no interior knot, and the others start from it
    parallel_for(plan_.knots.size() - 1, [&](std::size_t k) { fit_knots(plan_.knots.size() - 1 - k); });
    return candidates;
  }

 private:
  void fit(const SplineDesign& design, std::size_t s, Candidate& candidate) {
    SplineLikelihood likelihood(data_, design, candidate.scale);
    std::vector<double> start = straight_[s];
    if (!start.empty()) start.insert(start.begin() + 2, candidate.interior_knots(), 0.0);
    Estimates& estimates = candidate.estimates = {
        likelihood.maximise(std::move(start)), {}, 1, static_cast<double>(set_.outcomes.deaths())};
    if (estimates.stop != Stop::converged) {
      candidate.fault = "it did not reach a maximum";
      return;
    }
    if (std::ranges::count(estimates.aliased.begin(), estimates.aliased.begin() + std::ssize(candidate.knots), true) >
        0) {
      candidate.fault = "there are too few distinct times for its knots";
      return;
    }
    if (candidate.interior_knots() == 0) straight_[s] = estimates.coefficients;
    candidate.loglik = estimates.loglik;
    if (plan_.robust)
      estimates.variance =
          sandwich_variance(estimates.variance, likelihood.cluster_scores(set_.outcomes, set_.points.patient));
    if (blom_) candidate.r2_d = explained_variation(candidate);
  }

  double explained_variation(const Candidate& candidate) const {
    const std::size_t knots = candidate.knots.size();
    std::vector<double> effects(data_.x.stride());
    std::ranges::copy(std::span(candidate.estimates.coefficients).subspan(knots), effects.begin());
    std::vector<double> predictor(data_.size());
    multiply_rows(data_.x.block(), effects.data(), predictor.data());
    const std::vector<double> scores = blom_->of(predictor, data_.weight);

    Matrix x(data_.size(), 1);
    std::vector<double> start = candidate.estimates.coefficients;
    start.resize(knots);
    start.push_back(0);  // the slope of the predictor on its scores, which is near `b`
    for (std::size_t i = 0; i < scores.size(); ++i) {
      x(i, 0) = scores[i];
      start.back() += data_.weight[i] * scores[i] * predictor[i] / static_cast<double>(set_.points.size());
    }
    const SplineDesign design(data_, candidate.knots, x);
    return r2_d(SplineLikelihood(data_, design, candidate.scale).maximise(std::move(start)), knots,
                error_variance(candidate.scale));
  }

  const TrainingSet& set_;
  const CandidatePlan& plan_;
  SplineData data_;
  std::optional<BlomScores> blom_;
  std::vector<std::vector<double>> straight_;  ///< By scale, the coefficients with no interior knot.
};

Candidate pool_candidate(const std::vector<std::vector<Candidate>>& by_imputation, std::size_t c) {
  std::vector<Estimates> estimates;
  double loglik = 0;
  for (const std::vector<Candidate>& candidates : by_imputation) {
    if (!candidates[c].fault.empty()) return candidates[c];
    estimates.push_back(candidates[c].estimates);
    loglik += candidates[c].loglik / static_cast<double>(by_imputation.size());
  }
  Candidate pooled = by_imputation.front()[c];
  pooled.estimates = pool(estimates);
  pooled.loglik = loglik;
  return pooled;
}

void check_shape(Candidate& candidate, std::size_t patients_died) {
  if (!candidate.fault.empty()) return;
  const RisingSpline at_means(candidate.knots,
                              std::span(candidate.estimates.coefficients).first(candidate.knots.size()));
  if (candidate.interior_knots() > 0 && candidate.estimates.estimated() > patients_died) {
    candidate.fault = "with its knots it has more parameters than deaths";
  } else if (!at_means.starts_rising() || at_means.greatest_recovery(candidate.scale) > most_recovery) {
    candidate.fault = "its survival curve rises between its knots";
  }
}

}  // namespace

std::vector<double> centile_knots(std::span<const double> sorted_log_deaths, std::size_t interior) {
  std::vector<double> knots(interior + 2);
  for (std::size_t k = 0; k < knots.size(); ++k)
    knots[k] = quantile(sorted_log_deaths, static_cast<double>(k) / static_cast<double>(interior + 1));
  return knots;
}

std::vector<Candidate> fit_candidates(const TrainingSet& set, const CandidatePlan& plan) {
  std::vector<std::vector<Candidate>> by_imputation(set.designs.size());
  parallel_for(set.designs.size(),
               [&](std::size_t i) { by_imputation[i] = Fitter(set, set.designs[i], plan).fit_all(); });
  std::vector<Candidate> candidates;
  const std::size_t died = set.patients_dying();
  for (std::size_t c = 0; c < by_imputation.front().size(); ++c)
    check_shape(candidates.emplace_back(pool_candidate(by_imputation, c)), died);
  return candidates;
}

}  // namespace prognosa
