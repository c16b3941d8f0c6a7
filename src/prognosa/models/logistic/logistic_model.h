#pragma once

#include "prognosa/models/predictors.h"

namespace prognosa {

/// A logistic equation for each of some horizons, or one for an outcome other than death.
struct LogisticModel final : Model {
  static constexpr std::string_view family_name = "logistic";

  struct Equation {
    std::vector<double> coefficients;  ///< The intercept, then those of the centred columns.
    Matrix variance;                   ///< It may have no rows.
    double cutoff = missing;           ///< A score from here up is flagged.
  };

  LogisticModel(Predictors fitted, Times times) : predictors(std::move(fitted)), fitted_at(std::move(times)) {}
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override {
    return {family, fitted_at, is_score ? Output::score : Output::fixed_horizons,
            outcome.empty() ? horizons : std::vector{missing}};
  }
  std::string terms() const override { return predictors.encoding.terms().formula().text(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  /// The weights that give the intercept where every column is 0, and not at its centre.
  std::vector<double> intercept_weights() const;

  Predictors predictors;
  Times fitted_at;
  std::string family{family_name};  ///< The one that made it.
  std::vector<double> horizons;
  std::vector<Equation> equations;
  std::string outcome;    ///< The column that it predicts, if it has no horizons.
  bool is_score = false;  ///< It was fitted to balanced classes of decedents, so its chances are no risks.
};

}  // namespace prognosa
