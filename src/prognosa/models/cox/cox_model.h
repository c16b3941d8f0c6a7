#pragma once

#include "prognosa/models/hazard_parameters.h"
#include "prognosa/models/predictors.h"

namespace prognosa {

struct CoxModel final : TermsModel {
  static constexpr std::string_view family_name = "cox";

  using TermsModel::TermsModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, fitted_at}; }
  std::optional<std::size_t> coefficient_count() const override { return parameters.coefficients.size(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  std::optional<Breakdown> breakdown(const ForecastRequest& request, double horizon) const override;
  Json to_json() const override;

  HazardParameters parameters;
  std::vector<double> follow_up;  ///< `longest_follow_up`.
};

}  // namespace prognosa
