#pragma once

#include "prognosa/models/predictors.h"

namespace prognosa {

struct WeibullModel final : TermsModel {
  static constexpr std::string_view family_name = "weibull";

  using TermsModel::TermsModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, fitted_at}; }
  std::optional<std::size_t> coefficient_count() const override { return coefficients.size(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  std::vector<double> coefficients;  ///< Of `WeibullLikelihood`'s `z`.
  Matrix variance;
  double follow_up = 0;  ///< The longest in training.
};

}  // namespace prognosa
