#pragma once

#include "prognosa/models/model.h"
#include "prognosa/stats/recalibration.h"

namespace prognosa {

/// Any model, with its answers corrected for other patients.
struct RecalibratedModel final : Model {
  static constexpr std::string_view family_name = "recalibrated";

  RecalibratedModel(std::shared_ptr<const Model> original, Times times, std::vector<double> at_horizons)
      : base(std::move(original)), fitted_at(std::move(times)), horizons(std::move(at_horizons)) {}
  static std::shared_ptr<const Model> from_json(const Json& json);

  bool has_curves() const { return base->traits().output == Output::curves; }
  ModelTraits traits() const override {
    return has_curves() ? ModelTraits{family_name, fitted_at}
                        : ModelTraits{family_name, fitted_at, Output::fixed_horizons, horizons};
  }
  std::string terms() const override { return base->terms(); }
  std::vector<const Predictors*> all_predictors() const override { return base->all_predictors(); }
  std::optional<std::size_t> coefficient_count() const override { return base->coefficient_count(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  /// The log odds of the base's answer, which is a hazard or a score.
  double log_odds(const Forecast& of_base, double answer) const;

  std::shared_ptr<const Model> base;
  Times fitted_at;
  std::vector<double> horizons;

  /// Of the log odds at each horizon or, for curves, of the hazard in the period up to it.
  std::vector<Correction> corrections;
};

/// It is made by `recalibrate`, and not by `fit`.
Family recalibrated_family();

}  // namespace prognosa
