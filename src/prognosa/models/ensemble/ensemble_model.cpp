#include "prognosa/models/ensemble/ensemble_model.h"

#include <algorithm>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/text.h"
#include "prognosa/models/fixed_horizons.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/risks.h"

namespace prognosa {
namespace {

/// Where some members have no risk, the others stand in, so long as they hold this much of the weight.
constexpr double least_weight = 0.5;

class EnsembleForecast final : public FixedHorizonForecast {
 public:
  EnsembleForecast(const EnsembleModel& model, const ForecastRequest& request)
      : FixedHorizonForecast(model.traits(), request),
        horizons_(model.horizons.size()),
        sums_(notes.size() * horizons_),
        weights_(sums_.size()) {
    std::vector<Notes> own_notes(model.members.size(), Notes(0));
    std::vector<std::vector<double>> risks(model.members.size());
    parallel_in_order(risks.size(), request.context, [&](std::size_t m, const Context& context) {
      const auto forecast = model.members[m].model->forecast(
          {request.cohort, anchors_.snapshots, request.purpose, context, request.read, request.freshness});
      risks[m] = to_risks(cumulative_hazards_of(*forecast, model.horizons));
      own_notes[m] = std::move(forecast->notes);
    });
    for (std::size_t m = 0; m < risks.size(); ++m) {
      for (std::size_t i = 0; i < sums_.size(); ++i) {
        if (is_missing(risks[m][i])) continue;
        sums_[i] += model.members[m].weight * risks[m][i];
        weights_[i] += model.members[m].weight;
      }
    }
    for (std::size_t m = 0; m < risks.size(); ++m)
      notes.add_where([&](Row row) { return !own_notes[m].refused(row) || weights_[row * horizons_] < least_weight; },
                      own_notes[m]);
    for (std::size_t m = 0; m < risks.size() && request.purpose == Purpose::predicting; ++m) {
      notes.caution_where([&](Row row) { return is_missing(risks[m][(row + 1) * horizons_ - 1]); },
                          fmt::format("the ensemble goes without {}, which lacks a risk here", model.members[m].name));
    }
  }

 protected:
  double answer(std::size_t row, std::size_t k) const override {
    const std::size_t i = row * horizons_ + k;
    return weights_[i] < least_weight ? missing : -std::log1p(-std::min(1.0, sums_[i] / weights_[i]));
  }

 private:
  std::size_t horizons_;
  std::vector<double> sums_;  ///< By row, then horizon.
  std::vector<double> weights_;
};

}  // namespace

std::string EnsembleModel::terms() const {
  std::vector<std::string> all;
  for (const Member& member : members) all.push_back(member.model->terms());
  return Formula::parse(join(all, " + "), {}).text();
}

std::unique_ptr<Forecast> EnsembleModel::forecast(const ForecastRequest& request) const {
  return std::make_unique<EnsembleForecast>(*this, request);
}

std::vector<const Predictors*> EnsembleModel::all_predictors() const {
  std::vector<const Predictors*> all;
  for (const Member& member : members) std::ranges::copy(member.model->all_predictors(), std::back_inserter(all));
  return all;
}

Json EnsembleModel::to_json() const {
  Json json{{"at", times_to_json(fitted_at)}, {"horizons", horizons}};
  for (const Member& member : members) {
    json["members"].push_back({{"name", member.name},
                               {"weight", member.weight},
                               {"family", member.model->traits().family},
                               {"model", member.model->to_json()}});
  }
  return json;
}

std::shared_ptr<const Model> EnsembleModel::from_json(const Json& json) {
  auto model = std::make_shared<EnsembleModel>();
  model->fitted_at = times_from_json(json.at("at"));
  json.at("horizons").get_to(model->horizons);
  for (const Json& saved : json.at("members")) {
    const Member& member = model->members.emplace_back(saved.at("name"), saved.at("weight"), load_nested_model(saved));
    require_intact(member.weight > 0 && member.weight <= 1 && member.model->traits().output != Output::score,
                   "members");
  }
  require_intact(!model->members.empty() && !model->horizons.empty(), "members");
  return model;
}

}  // namespace prognosa
