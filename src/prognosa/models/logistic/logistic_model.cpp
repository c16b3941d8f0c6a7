#include "prognosa/models/logistic/logistic_model.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/models/fixed_horizons.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"
#include "prognosa/stats/logistic_likelihood.h"
#include "prognosa/stats/spline_curve.h"

namespace prognosa {
namespace {

class LogisticForecast final : public FixedHorizonForecast {
 public:
  LogisticForecast(const LogisticModel& model, const ForecastRequest& request)
      : FixedHorizonForecast(model.traits(), request), model_(model) {
    const Design design = model.predictors.design(request, anchors_.snapshots, notes);
    for (const LogisticModel::Equation& equation : model.equations) {
      std::vector<double>& eta =
          log_odds_.emplace_back(design.linear_predictor(std::span(equation.coefficients).subspan(1)));
      for (double& value : eta) value = without_rounding_noise(value + equation.coefficients.front());
    }
    if (request.purpose == Purpose::predicting && model.equations.front().variance.rows() > 0)
      x_ = with_intercept(design.matrix());
  }

  double score_as_log_odds(double score) const override { return std::log(score / (1 - score)); }

  double cutoff(double horizon) const override {
    const auto k = find_horizon(model_.horizons, horizon);
    return k ? model_.equations[*k].cutoff : missing;
  }

  HazardInterval interval(std::size_t row, double horizon, IntervalScale /*scale*/) const override {
    if (x_.rows() == 0 || anchors_.elapsed[row] > 0) return {};
    const std::size_t k = deciding_horizon(row, horizon).value_or(0);
    const double margin = z95 * std::sqrt(quadratic_form(model_.equations[k].variance, x_.row(row).first(x_.cols())));
    return {cumulative_hazard_of(Scale::odds, log_odds_[k][row] - margin),
            cumulative_hazard_of(Scale::odds, log_odds_[k][row] + margin)};
  }

 protected:
  double answer(std::size_t row, std::size_t k) const override {
    return model_.is_score ? 1 / (1 + std::exp(-log_odds_[k][row]))
                           : cumulative_hazard_of(Scale::odds, log_odds_[k][row]);
  }

 private:
  const LogisticModel& model_;
  std::vector<std::vector<double>> log_odds_;  ///< By equation, then row.
  Matrix x_;                                   ///< Only for intervals.
};

}  // namespace

std::unique_ptr<Forecast> LogisticModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<LogisticForecast>(*this, request);
}

std::optional<Breakdown> LogisticModel::breakdown(const ForecastRequest& request, double horizon) const {
  const auto k = target_for(request, horizon);
  if (!k) return std::nullopt;
  return predictors.linear_breakdown("log odds", predictors.design(request, traits()).matrix(),
                                     [&](Row, std::size_t j) { return equations[*k].coefficients[j + 1]; });
}

std::vector<double> LogisticModel::intercept_weights() const {
  std::vector<double> weights{1};
  for (const DesignColumn& column : predictors.encoding.columns()) weights.push_back(-column.centre);
  return weights;
}

Json LogisticModel::to_json() const {
  Json json = shared_json();
  json["made_by"] = family;
  json["is_score"] = is_score;
  for (const Equation& equation : equations) {
    json["equations"].push_back({{"coefficients", equation.coefficients},
                                 {"variance", matrix_to_json(equation.variance)},
                                 {"cutoff", equation.cutoff}});
  }
  return json;
}

std::shared_ptr<const Model> LogisticModel::from_json(const Json& json) {
  auto model =
      std::make_shared<LogisticModel>(Predictors::from_json(json.at("predictors")), times_from_json(json.at("at")));
  model->family = json.at("made_by");
  model->read_targets(json);
  model->is_score = json.at("is_score");
  const std::size_t size = model->predictors.encoding.columns().size() + 1;
  for (const Json& equation : json.at("equations")) {
    model->equations.push_back({list_of_size<double>(equation, "coefficients", size),
                                square_matrix_or_none(equation.at("variance"), size),
                                number_or(equation.at("cutoff"), missing)});
  }
  require_intact(model->equations.size() == model->targets().size(), "equations");
  return model;
}

}  // namespace prognosa
