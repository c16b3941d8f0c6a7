#include "prognosa/models/cox/cox_model.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <algorithm>

#include "prognosa/base/json_numbers.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

/// `H(h) = exp(x b) (H0(elapsed + h) - H0(elapsed))`, so that the risk is `1 - S(elapsed + h) / S(elapsed)`.
class CoxForecast final : public Forecast {
 public:
  CoxForecast(const CoxModel& model, const ForecastRequest& request) : Forecast(request), model_(model) {
    Anchors anchors(model.traits(), request.points, notes);
    Design design = model.predictors.design(request, anchors.snapshots, notes);
    elapsed_ = std::move(anchors.elapsed);
    relative_risks_ = design.linear_predictor(model.parameters.coefficients);
    exp_in_place(relative_risks_);
    if (request.purpose == Purpose::predicting) x_ = design.matrix();
    if (const auto variable = model.predictors.encoding.terms().strata_variable()) {
      strata_ = std::move(design.variables[*variable].codes);
      notes.refuse_where([&](Row row) { return model.follow_up[stratum(row)] == 0; },
                         "no training patient in this stratum died");
    }
    note_late_times(model.traits(), request.points, notes);
  }

  double hazard(std::size_t row, double horizon) const override {
    return relative_risks_[row] * baseline_within(row, horizon);
  }

  void hazards(std::span<const Row> rows, std::span<const double> horizons, double* out) const override {
    boost::unordered_flat_map<std::pair<std::size_t, double>, std::vector<double>> known;
    for (std::size_t i = 0; i < rows.size(); ++i, out += horizons.size()) {
      const Row row = rows[i];
      if (notes.refused(row)) continue;
      std::vector<double>& within = known[{stratum(row), elapsed_[row]}];
      for (const double horizon : horizons.subspan(within.size())) within.push_back(baseline_within(row, horizon));
      std::ranges::transform(within, out, [risk = relative_risks_[row]](double hazard) { return risk * hazard; });
    }
  }

  double reach(std::size_t row) const override { return model_.follow_up[stratum(row)] - elapsed_[row]; }

  std::string uncovered_note() const override { return "the horizon is past the longest follow-up in training"; }

  double hazard_variance(std::size_t row, double horizon) const override {
    return relative_risks_[row] * relative_risks_[row] *
           baseline(row).variance_between(elapsed_[row], elapsed_[row] + horizon, x_.row(row),
                                          model_.parameters.variance);
  }

  std::vector<double> steps(std::size_t row, double until) const override {
    std::vector<double> horizons;
    baseline(row).hazard.append_steps(elapsed_[row], until, horizons);
    return horizons;
  }

 private:
  std::size_t stratum(std::size_t row) const { return strata_.empty() ? 0 : static_cast<std::size_t>(strata_[row]); }
  const Baseline& baseline(std::size_t row) const { return model_.parameters.baselines[stratum(row)]; }

  double baseline_within(std::size_t row, double horizon) const {
    const CumulativeHazard& hazard = baseline(row).hazard;
    return hazard(elapsed_[row] + horizon) - (elapsed_[row] == 0 ? 0 : hazard(elapsed_[row]));
  }

  const CoxModel& model_;
  std::vector<double> relative_risks_;
  std::vector<double> elapsed_;
  std::vector<std::int32_t> strata_;
  Matrix x_;
};

}  // namespace

std::unique_ptr<Forecast> CoxModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<CoxForecast>(*this, request);
}

std::optional<Breakdown> CoxModel::breakdown(const ForecastRequest& request, double /*horizon*/) const {
  return predictors.linear_breakdown("log hazard", predictors.design(request, traits()).matrix(),
                                     [&](Row, std::size_t j) { return parameters.coefficients[j]; });
}

Json CoxModel::to_json() const {
  Json json{{"predictors", predictors.to_json()}, {"at", times_to_json(fitted_at)}, {"follow_up", follow_up}};
  json["parameters"] = parameters.to_json();
  return json;
}

std::shared_ptr<const Model> CoxModel::from_json(const Json& json) {
  auto model = std::make_shared<CoxModel>(Predictors::from_json(json.at("predictors")), times_from_json(json.at("at")));
  const Encoding& encoding = model->predictors.encoding;
  const auto variable = encoding.terms().strata_variable();
  const std::size_t strata = variable ? encoding.coding(*variable).levels.size() : 1;
  model->parameters = HazardParameters::from_json(json.at("parameters"), encoding.columns().size(), strata);
  model->follow_up = list_of_size<double>(json, "follow_up", strata);
  return model;
}

}  // namespace prognosa
