#include "prognosa/models/cox/cox_model.h"

#include "prognosa/base/duration.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {
namespace {

/// `H(h) = exp(x b) (H0(elapsed + h) - H0(elapsed))`, so that the risk is `1 - S(elapsed + h) / S(elapsed)`.
class CoxForecast final : public Forecast {
 public:
  CoxForecast(const CoxModel& model, const ForecastRequest& request)
      : Forecast(request), model_(model), relative_risks_(request.points.size()) {
    Anchors anchors(model.traits(), request.points, notes);
    Design design = model.predictors.design(request, anchors.snapshots, notes);
    elapsed_ = std::move(anchors.elapsed);
    std::vector<double> coefficients = model.parameters.coefficients;
    coefficients.resize(coefficients.size() + Matrix::padding);
    design.for_each_block([&](IndexRange rows, const Matrix& x) {
      multiply_rows(x.block(0, rows.size()), coefficients.data(), &relative_risks_[rows.begin]);
      exp_in_place(std::span(relative_risks_).subspan(rows.begin, rows.size()));
    });
    if (const auto variable = model.predictors.encoding.terms().strata_variable()) {
      strata_ = std::move(design.variables[*variable].codes);
      notes.refuse_where([&](Row row) { return model.follow_up[stratum(row)] == 0; },
                         "no training patient in this stratum died");
    }
    if (model.traits().updates() && !model.fitted_at.grid.empty()) {
      const double last = model.fitted_at.grid.back();
      notes.caution_where([&](Row row) { return request.points.at[row] > last; },
                          fmt::format("the time is after the model's last, {}", format_duration(last)));
    }
  }

  void cumulative_hazards(std::size_t row, std::span<const double> horizons, std::span<double> out) const override {
    const CumulativeHazard& baseline = model_.parameters.baselines[stratum(row)];
    const double so_far = elapsed_[row] == 0 ? 0 : baseline(elapsed_[row]);
    for (std::size_t h = 0; h < horizons.size(); ++h) {
      out[h] = relative_risks_[row] * (baseline(elapsed_[row] + horizons[h]) - so_far);
    }
  }

  bool covers(std::size_t row, double horizon) const override {
    return elapsed_[row] + horizon <= model_.follow_up[stratum(row)];
  }

  std::string uncovered_note() const override { return "the horizon is past the longest follow-up in training"; }

 private:
  std::size_t stratum(std::size_t row) const { return strata_.empty() ? 0 : static_cast<std::size_t>(strata_[row]); }

  const CoxModel& model_;
  std::vector<double> relative_risks_;
  std::vector<double> elapsed_;
  std::vector<std::int32_t> strata_;
};

}  // namespace

std::unique_ptr<Forecast> CoxModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<CoxForecast>(*this, request);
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
