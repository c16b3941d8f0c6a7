#include <boost/math/quadrature/gauss.hpp>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/models/landmark/landmark_model.h"

namespace prognosa {
namespace {

/// Each period's mean share of the hazard, along the line from the average patient to one with these linear predictors.
/// Effects that are weighted so add up to the difference in log hazard (Aumann and Shapley 1974).
std::vector<double> period_weights(std::span<const double> baselines, std::span<const double> predictors) {
  std::vector<double> weights;
  for (std::size_t p = 0; p < baselines.size(); ++p) {
    const auto share = [&](double way) {
      double total = 0;
      for (std::size_t q = 0; q < baselines.size(); ++q)
        total += baselines[q] * std::exp(way * (predictors[q] - predictors[p]));
      return baselines[p] / total;
    };
    weights.push_back(baselines[p] == 0 ? 0 : boost::math::quadrature::gauss<double, 20>::integrate(share, 0, 1));
  }
  return weights;
}

}  // namespace

std::optional<Breakdown> LandmarkModel::breakdown(const ForecastRequest& request, double horizon) const {
  const double at = traits().updates() ? request.points.at.front() : landmarks.starts.front();
  const double elapsed = request.points.at.front() - at;
  const Matrix x = predictors.design(request, traits()).matrix();
  std::vector<double> basis(layout.size());
  layout.expand(std::vector(x.cols(), 1.0), at, basis);
  std::vector<double> baselines;
  Matrix effects(periods.size(), x.cols());
  for (std::size_t p = 0; p < periods.size(); ++p) {
    const HazardParameters& own = periods[p].parameters;
    const CumulativeHazard& hazard = own.baselines[landmarks.stratum_of(at)].hazard;
    baselines.push_back(hazard(elapsed + horizon) - hazard(elapsed));
    for (std::size_t k = 0; k < basis.size(); ++k) effects(p, layout.column[k]) += basis[k] * own.coefficients[k];
  }
  if (std::ranges::max(baselines) == 0) return std::nullopt;
  std::vector<std::vector<double>> weights(x.rows());
  parallel_for(x.rows(), [&](std::size_t row) {
    std::vector<double> sums;
    for (std::size_t p = 0; p < periods.size(); ++p)
      sums.push_back(std::inner_product(x.row(row).begin(), x.row(row).end(), effects.row(p).begin(), 0.0));
    weights[row] = period_weights(baselines, sums);
  });
  return predictors.linear_breakdown("log hazard", x, [&](Row row, std::size_t j) {
    double effect = 0;
    for (std::size_t p = 0; p < periods.size(); ++p) effect += weights[row][p] * effects(p, j);
    return effect;
  });
}

}  // namespace prognosa
