#pragma once

#include "prognosa/models/predictors.h"

namespace prognosa {

/// A published equation that gives a score, or risks at a few horizons.
struct PublishedModel final : TermsModel {
  static constexpr std::string_view family_name = "published";

  /// How the linear predictor `x b` and a horizon's constant `c` make the answer.
  enum class Link : std::uint8_t {
    points,    ///< The score is `c + x b`, at any horizon.
    logistic,  ///< The log odds of death are `c + x b`.
    cox        ///< The cumulative hazard is `c exp(x b)`.
  };

  using TermsModel::TermsModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override {
    return {family_name, fitted_at, link == Link::points ? Output::score : Output::fixed_horizons,
            link == Link::points ? std::vector{missing} : horizons};
  }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  Link link = Link::points;
  std::vector<double> coefficients;
  std::vector<double> horizons;   ///< Empty for points.
  std::vector<double> constants;  ///< One for each horizon, or one for points.
};

/// It cannot be fitted.
Family published_family();

}  // namespace prognosa
