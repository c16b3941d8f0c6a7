#include "prognosa/models/recalibrated/recalibrated_model.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/models/fixed_horizons.h"
#include "prognosa/models/registry.h"
#include "prognosa/stats/spline_curve.h"

namespace prognosa {
namespace {

std::unique_ptr<Forecast> forecast_of_base(const RecalibratedModel& model, const ForecastRequest& request,
                                           const Anchors& anchors, Notes& notes) {
  auto base = model.base->forecast(request.at(anchors.snapshots));
  notes.add(base->notes);
  return base;
}

class CorrectedOdds final : public FixedHorizonForecast {
 public:
  CorrectedOdds(const RecalibratedModel& model, const ForecastRequest& request)
      : FixedHorizonForecast(model.traits(), request),
        model_(model),
        base_(forecast_of_base(model, request, anchors_, notes)) {}

 protected:
  double answer(std::size_t row, std::size_t k) const override {
    const double log_odds = model_.log_odds(*base_, base_->hazard(row, model_.horizons[k]));
    return cumulative_hazard_of(Scale::odds, model_.corrections[k].intercept + model_.corrections[k].slope * log_odds);
  }

 private:
  const RecalibratedModel& model_;
  std::unique_ptr<Forecast> base_;
};

class CorrectedCurves final : public Forecast {
 public:
  CorrectedCurves(const RecalibratedModel& model, const ForecastRequest& request)
      : Forecast(request),
        model_(model),
        anchors_(model.traits(), request.points, notes),
        base_(forecast_of_base(model, request, anchors_, notes)) {}

  double hazard(std::size_t row, double horizon) const override {
    const double from = anchors_.elapsed[row];
    const double total = base_->hazard(row, model_.horizons.back());
    double sum = 0;
    for (std::size_t k = 0; k < model_.horizons.size() && total > 0; ++k) {
      const double begin = std::max(from, k == 0 ? 0 : model_.horizons[k - 1]);
      const double end = std::min(from + horizon, model_.horizons[k]);
      if (end <= begin) continue;
      const Correction& correction = model_.corrections[k];
      sum += std::exp(correction.intercept) * std::pow(total, correction.slope - 1) *
             (base_->hazard(row, end) - (begin == 0 ? 0 : base_->hazard(row, begin)));
    }
    return sum;
  }

  double reach(std::size_t row) const override {
    return std::min(base_->reach(row), model_.horizons.back()) - anchors_.elapsed[row];
  }

  std::string uncovered_note() const override {
    return fmt::format(
        "the model was recalibrated only up to {}{}, or else {}", format_duration(model_.horizons.back()),
        model_.traits().updates() ? "" : " from time " + model_.fitted_at.text(), base_->uncovered_note());
  }

  std::vector<double> steps(std::size_t row, double until) const override {
    std::vector<double> times = base_->steps(row, anchors_.elapsed[row] + until);
    for (double& time : times) time -= anchors_.elapsed[row];
    std::erase_if(times, [](double time) { return time <= 0; });
    return times;
  }

 private:
  const RecalibratedModel& model_;
  Anchors anchors_;
  std::unique_ptr<Forecast> base_;
};

}  // namespace

double RecalibratedModel::log_odds(const Forecast& of_base, double answer) const {
  return base->traits().output == Output::score ? of_base.score_as_log_odds(answer)
                                                : answer + std::log(-std::expm1(-answer));
}

std::unique_ptr<Forecast> RecalibratedModel::forecast(const ForecastRequest& request) const {
  if (has_curves()) return std::make_unique<CorrectedCurves>(*this, request);
  return std::make_unique<CorrectedOdds>(*this, request);
}

Json RecalibratedModel::to_json() const {
  Json json{{"at", times_to_json(fitted_at)},
            {"horizons", horizons},
            {"family", base->traits().family},
            {"model", base->to_json()}};
  for (const Correction& correction : corrections)
    json["corrections"].push_back({{"intercept", correction.intercept}, {"slope", correction.slope}});
  return json;
}

std::shared_ptr<const Model> RecalibratedModel::from_json(const Json& json) {
  auto model = std::make_shared<RecalibratedModel>(load_nested_model(json), times_from_json(json.at("at")),
                                                   json.at("horizons").get<std::vector<double>>());
  for (const Json& correction : json.at("corrections"))
    model->corrections.push_back({correction.at("intercept"), correction.at("slope")});
  require_intact(!model->horizons.empty() && model->corrections.size() == model->horizons.size(), "corrections");
  return model;
}

Family recalibrated_family() { return {.name = RecalibratedModel::family_name, .load = RecalibratedModel::from_json}; }

}  // namespace prognosa
