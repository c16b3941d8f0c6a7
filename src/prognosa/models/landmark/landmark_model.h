#pragma once

#include "prognosa/models/hazard_parameters.h"
#include "prognosa/models/landmark/effect_layout.h"
#include "prognosa/models/landmark/landmarks.h"
#include "prognosa/models/predictors.h"

namespace prognosa {

/// The hazards from `start` days after a snapshot until the next period starts.
struct LandmarkPeriod {
  double start = 0;
  HazardParameters parameters;
};

struct LandmarkModel final : Model {
  static constexpr std::string_view family_name = "landmark";

  LandmarkModel(Predictors learned, Landmarks chosen, std::size_t basis_size)
      : predictors(std::move(learned)),
        landmarks(std::move(chosen)),
        layout(predictors.encoding, landmarks.basis(basis_size)) {}
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, landmarks.times}; }
  std::string terms() const override { return predictors.encoding.terms().formula().text(); }
  std::vector<const Predictors*> all_predictors() const override { return {&predictors}; }
  std::optional<std::size_t> coefficient_count() const override { return periods.size() * layout.size(); }
  std::size_t parameter_count() const override { return *coefficient_count(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  std::optional<Breakdown> breakdown(const ForecastRequest& request, double horizon) const override;
  Json to_json() const override;

  Predictors predictors;
  Landmarks landmarks;
  EffectLayout layout;
  std::vector<LandmarkPeriod> periods;

  /// Of every period's coefficients, which are correlated: one death is in different periods of different landmarks.
  /// It has no rows under a penalty.
  Matrix variance;
  std::vector<double> follow_up;  ///< `longest_follow_up`, which is at most the window.
};

}  // namespace prognosa
