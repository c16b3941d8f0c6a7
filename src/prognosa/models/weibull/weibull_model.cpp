#include "prognosa/models/weibull/weibull_model.h"

#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/models/weibull/weibull_likelihood.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/matrix_json.h"

namespace prognosa {
namespace {

class WeibullForecast final : public Forecast {
 public:
  WeibullForecast(const WeibullModel& model, const ForecastRequest& request)
      : Forecast(request),
        model_(model),
        anchors_(model.traits(), request.points, notes),
        x_(model.predictors.design(request, anchors_.snapshots, notes).matrix()) {}

  double hazard(std::size_t row, double horizon) const override {
    return hazard_by(row, anchors_.elapsed[row] + horizon) - hazard_by(row, anchors_.elapsed[row]);
  }

  /// By the delta method. The gradient of `H(t)` is `H(t) z`.
  double hazard_variance(std::size_t row, double horizon) const override {
    std::vector<double> gradient(model_.coefficients.size());
    std::vector<double> z(gradient.size());
    for (const auto& [time, sign] :
         {std::pair(anchors_.elapsed[row] + horizon, 1), std::pair(anchors_.elapsed[row], -1)}) {
      if (time == 0) continue;
      WeibullLikelihood::fill(columns(row), time, z);
      const double hazard = sign * hazard_by(row, time);
      for (std::size_t j = 0; j < z.size(); ++j) gradient[j] += hazard * z[j];
    }
    return quadratic_form(model_.variance, gradient);
  }

  double observed_reach(std::size_t row) const override { return model_.follow_up - anchors_.elapsed[row]; }
  std::string uncovered_note() const override { return "the risk cannot be worked out"; }

 private:
  std::span<const double> columns(std::size_t row) const { return x_.row(row).first(x_.cols()); }

  double hazard_by(std::size_t row, double time) const {
    const std::span<const double> b = model_.coefficients;
    return std::exp(b[0] + b[1] * std::log(time) + dot(columns(row), b.subspan(2)));
  }

  const WeibullModel& model_;
  Anchors anchors_;
  Matrix x_;
};

}  // namespace

std::unique_ptr<Forecast> WeibullModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<WeibullForecast>(*this, request);
}

Json WeibullModel::to_json() const {
  return {{"predictors", predictors.to_json()},
          {"at", times_to_json(fitted_at)},
          {"coefficients", coefficients},
          {"variance", matrix_to_json(variance)},
          {"follow_up", follow_up}};
}

std::shared_ptr<const Model> WeibullModel::from_json(const Json& json) {
  auto model =
      std::make_shared<WeibullModel>(Predictors::from_json(json.at("predictors")), times_from_json(json.at("at")));
  model->coefficients = list_of_size<double>(json, "coefficients", model->parameter_count() + 2);
  model->variance = square_matrix_or_none(json.at("variance"), model->coefficients.size());
  model->follow_up = json.at("follow_up");
  require_intact(model->variance.rows() > 0 && model->coefficients[1] > 0, "shape or variance");
  return model;
}

}  // namespace prognosa
