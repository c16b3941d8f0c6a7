#pragma once

#include "prognosa/models/model.h"

namespace prognosa {

/// The weighted mean of some models' risks, at each of a few horizons.
struct EnsembleModel final : Model {
  static constexpr std::string_view family_name = "ensemble";

  struct Member {
    std::string name;
    double weight;
    std::shared_ptr<const Model> model;
  };

  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, fitted_at, Output::fixed_horizons, horizons}; }
  std::string terms() const override;
  std::vector<const Predictors*> all_predictors() const override;
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  Times fitted_at;
  std::vector<double> horizons;
  std::vector<Member> members;
};

}  // namespace prognosa
