#include "prognosa/stats/censoring_model.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/kernels.h"
#include "prognosa/stats/baseline.h"

namespace prognosa {

std::optional<CensoringModel> CensoringModel::fit(const Outcomes& sorted, const Matrix& x,
                                                  std::span<const double> counts, std::vector<double> start) {
  std::vector<Row> drawn;
  for (Row row = 0; row < sorted.size(); ++row) drawn.insert(drawn.end(), static_cast<std::size_t>(counts[row]), row);
  Outcomes censorings = take(sorted, drawn);
  for (std::uint8_t& event : censorings.died) event = event == 0 ? 1 : 0;

  const RiskSets sets(censorings);
  const CoxDesign design(sets, {x.cols(), [&](IndexRange rows, Matrix& block) {
                                  for (std::size_t i = 0; i < rows.size(); ++i) {
                                    std::ranges::copy(x.row(drawn[rows.begin + i]), block.row(i).begin());
                                  }
                                }});
  PartialLikelihood likelihood(sets, design, Ties::efron);
  Maximum fit = likelihood.maximise(std::move(start));
  // A group in which nobody is censored has an infinite coefficient, but its limit, G = 1, is what the weights need.
  if (fit.stop == Stop::iteration_limit) return std::nullopt;

  CensoringModel model;
  model.baseline_ = std::move(fit_baselines(likelihood, BaselineKind::hazard).front().hazard);
  model.relative_risks_.resize(sorted.size());
  multiply_rows(x.block(), design.expansion.column_effects(fit.coefficients, x.cols()).row(0).data(),
                model.relative_risks_.data());
  exp_in_place(model.relative_risks_);
  if (fit.stop == Stop::converged) model.coefficients_ = std::move(fit.coefficients);
  return model;
}

std::vector<double> CensoringModel::weights(const HorizonSample& sample) const {
  const auto hazard_before = [&](double time) { return baseline_(std::nextafter(time, 0.0)); };
  const bool follow_up_stops = sample.size() > 0 && sample.outcomes.time.back() <= sample.horizon;
  const double at_horizon = follow_up_stops ? hazard_before(sample.horizon) : baseline_(sample.horizon);
  std::vector<double> weights(sample.size());
  for (const Row row : sample.deaths) weights[row] = relative_risks_[row] * hazard_before(sample.outcomes.time[row]);
  for (std::size_t row = sample.first_living; row < sample.size(); ++row)
    weights[row] = relative_risks_[row] * at_horizon;
  exp_in_place(weights);
  for (std::size_t row = 0; row < sample.first_living; ++row) {
    if (!sample.died(row)) weights[row] = 0;
  }
  return weights;
}

}  // namespace prognosa
