#include "prognosa/models/published/published_model.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/models/fixed_horizons.h"
#include "prognosa/stats/spline_curve.h"

namespace prognosa {
namespace {

using Link = PublishedModel::Link;
const std::vector<std::string> link_names{"points", "logistic", "cox"};

class PublishedForecast final : public FixedHorizonForecast {
 public:
  PublishedForecast(const PublishedModel& model, const ForecastRequest& request)
      : FixedHorizonForecast(model.traits(), request),
        model_(model),
        predictors_(model.predictors.design(request, anchors_.snapshots, notes).linear_predictor(model.coefficients)) {
    for (double& sum : predictors_) sum = without_rounding_noise(sum);
  }

  double hazard(std::size_t row, double horizon) const override {
    return model_.link == Link::points ? model_.constants.front() + predictors_[row]
                                       : FixedHorizonForecast::hazard(row, horizon);
  }

 protected:
  double answer(std::size_t row, std::size_t k) const override {
    return model_.link == Link::cox ? model_.constants[k] * std::exp(predictors_[row])
                                    : cumulative_hazard_of(Scale::odds, model_.constants[k] + predictors_[row]);
  }

 private:
  const PublishedModel& model_;
  std::vector<double> predictors_;
};

}  // namespace

std::unique_ptr<Forecast> PublishedModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<PublishedForecast>(*this, request);
}

Json PublishedModel::to_json() const {
  return {{"predictors", predictors.to_json()},
          {"at", times_to_json(fitted_at)},
          {"link", link_names[static_cast<std::size_t>(link)]},
          {"coefficients", coefficients},
          {"horizons", horizons},
          {"constants", constants}};
}

std::shared_ptr<const Model> PublishedModel::from_json(const Json& json) {
  auto model =
      std::make_shared<PublishedModel>(Predictors::from_json(json.at("predictors")), times_from_json(json.at("at")));
  model->link = static_cast<Link>(value::choose(json.at("link").get<std::string>(), link_names));
  model->coefficients = list_of_size<double>(json, "coefficients", model->predictors.encoding.columns().size());
  model->horizons = json.at("horizons").get<std::vector<double>>();
  model->constants = list_of_size<double>(json, "constants", std::max<std::size_t>(1, model->horizons.size()));
  return model;
}

Family published_family() { return {.name = PublishedModel::family_name, .load = PublishedModel::from_json}; }

}  // namespace prognosa
