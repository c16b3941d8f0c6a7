#include "prognosa/stats/recalibration.h"

#include <cmath>

namespace prognosa {

Correction fit_correction(std::span<const double> log_odds, const BinaryOutcomes& outcomes, bool with_slope) {
  Matrix x(log_odds.size(), with_slope ? 2 : 1);
  for (std::size_t row = 0; row < x.rows(); ++row) {
    x(row, 0) = 1;
    if (with_slope) x(row, 1) = log_odds[row];
  }
  const Maximum maximum =
      LogisticLikelihood(x, outcomes, 0, with_slope ? std::span<const double>() : log_odds).maximise();
  return {maximum.coefficients[0], with_slope ? maximum.coefficients[1] : 1,
          maximum.stop == Stop::converged && !maximum.aliased.back()};
}

Correction fit_cautious_correction(std::span<const double> log_odds, const BinaryOutcomes& outcomes) {
  if (outcomes.count(true) == 0 || outcomes.count(false) == 0) return {};
  const Correction sloped = fit_correction(log_odds, outcomes, true);
  if (sloped.converged && sloped.slope > 0) return sloped;
  const Correction level = fit_correction(log_odds, outcomes, false);
  return level.converged ? level : Correction();
}

std::vector<Correction> fit_hazard_corrections(const Expectations& expected, bool with_slope) {
  // The intercepts have a closed form, which leaves a concave function of the slope less 1.
  std::vector<Correction> corrections(expected.deaths.size());
  Derivatives derivatives;
  const auto profile = [&](std::span<const double> change) {
    Matrix moments(corrections.size(), 3);
    for (std::size_t row = 0; row < expected.log_total.size(); ++row) {
      const double z = expected.log_total[row];
      const double factor = std::exp(change[0] * z);
      for (std::size_t k = 0; k < corrections.size(); ++k) {
        const double hazard = factor * expected.hazard(row, k);
        moments(k, 0) += hazard;
        moments(k, 1) += hazard * z;
        moments(k, 2) += hazard * z * z;
      }
    }
    double loglik = change[0] * expected.log_total_of_deaths;
    derivatives = {{expected.log_total_of_deaths}, Matrix(1, 1)};
    for (std::size_t k = 0; k < corrections.size(); ++k) {
      const double deaths = expected.deaths[k];
      const double mean = moments(k, 1) / moments(k, 0);
      corrections[k] = {std::log(deaths / moments(k, 0)), 1 + change[0], moments(k, 0) > 0};
      loglik -= deaths * std::log(moments(k, 0));
      derivatives.score[0] -= deaths * mean;
      derivatives.information(0, 0) += deaths * (moments(k, 2) / moments(k, 0) - mean * mean);
    }
    return loglik;
  };
  profile(std::vector{0.0});
  if (!with_slope) return corrections;
  const Maximum maximum = maximise({profile, [&] { return derivatives; }, {1}, {1}}, {0});
  for (Correction& correction : corrections)
    correction.converged &= maximum.stop == Stop::converged && !maximum.aliased[0];
  return corrections;
}

}  // namespace prognosa
