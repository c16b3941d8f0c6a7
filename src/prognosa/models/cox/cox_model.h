#pragma once

#include "prognosa/models/hazard_parameters.h"
#include "prognosa/models/predictors.h"

namespace prognosa {

struct CoxModel final : Model {
  static constexpr std::string_view family_name = "cox";

  CoxModel(Predictors learned, Times times) : predictors(std::move(learned)), fitted_at(std::move(times)) {}
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, fitted_at}; }
  std::string terms() const override { return predictors.encoding.terms().formula().text(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  Predictors predictors;
  Times fitted_at;
  HazardParameters parameters;
  std::vector<double> follow_up;  ///< `longest_follow_up`.
};

}  // namespace prognosa
