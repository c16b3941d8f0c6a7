#include "prognosa/models/published/published_model.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/stats/spline_curve.h"

namespace prognosa {
namespace {

using Link = PublishedModel::Link;
const std::vector<std::string> link_names{"points", "logistic", "cox"};

class PublishedForecast final : public Forecast {
 public:
  PublishedForecast(const PublishedModel& model, const ForecastRequest& request) : Forecast(request), model_(model) {
    Anchors anchors(model.traits(), request.points, notes);
    predictors_ = model.predictors.design(request, anchors.snapshots, notes).linear_predictor(model.coefficients);
    elapsed_ = std::move(anchors.elapsed);
  }

  double hazard(std::size_t row, double horizon) const override {
    if (model_.link == Link::points) return model_.constants.front() + predictors_[row];
    return hazard_by(row, elapsed_[row] + horizon) - hazard_by(row, elapsed_[row]);
  }

  std::string uncovered_note() const override {
    return fmt::format("the model gives risks only at {}{}", format_durations(model_.horizons),
                       model_.traits().updates() ? "" : " from time 0");
  }

 private:
  double hazard_by(std::size_t row, double time) const {
    if (time == 0) return 0;
    const auto found =
        std::ranges::find_if(model_.horizons, [&](double horizon) { return std::abs(horizon - time) < 1e-6; });
    if (found == model_.horizons.end()) return missing;
    const double constant = model_.constants[static_cast<std::size_t>(found - model_.horizons.begin())];
    return model_.link == Link::cox ? constant * std::exp(predictors_[row])
                                    : cumulative_hazard_of(Scale::odds, constant + predictors_[row]);
  }

  const PublishedModel& model_;
  std::vector<double> predictors_;
  std::vector<double> elapsed_;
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
