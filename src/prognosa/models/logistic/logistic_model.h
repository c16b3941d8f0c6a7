#pragma once

#include "prognosa/models/fixed_horizons.h"

namespace prognosa {

/// A logistic equation for each of some horizons, or one for an outcome other than death.
struct LogisticModel final : BinaryModel {
  static constexpr std::string_view family_name = "logistic";

  struct Equation {
    std::vector<double> coefficients;  ///< The intercept, then those of the centred columns.
    Matrix variance;                   ///< It may have no rows.
    double cutoff = missing;           ///< A score from here up is flagged.
  };

  using BinaryModel::BinaryModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override {
    return {family, fitted_at, is_score ? Output::score : Output::fixed_horizons, targets(), outcome};
  }
  std::optional<std::size_t> coefficient_count() const override { return equations.front().coefficients.size(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  std::optional<Breakdown> breakdown(const ForecastRequest& request, double horizon) const override;
  Json to_json() const override;

  /// The weights that give the intercept where every column is 0, and not at its centre.
  std::vector<double> intercept_weights() const;

  std::string family{family_name};  ///< The one that made it.

  std::vector<Equation> equations;
  bool is_score = false;  ///< It was fitted to balanced classes of decedents, so its chances are no risks.
};

}  // namespace prognosa
