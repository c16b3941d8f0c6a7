#pragma once

#include "prognosa/models/boosted/tree_features.h"
#include "prognosa/models/fixed_horizons.h"

namespace prognosa {

/// The log odds are the intercept plus the sum of the trees.
struct Forest {
  double intercept = 0;
  std::vector<Tree> trees;
};

struct BoostedModel final : BinaryModel {
  static constexpr std::string_view family_name = "boosted";

  using BinaryModel::BinaryModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, fitted_at, Output::fixed_horizons, targets(), outcome}; }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  std::optional<Breakdown> breakdown(const ForecastRequest& request, double horizon) const override;
  Json to_json() const override;

  TreeFeatures features() const { return {predictors.encoding, !fitted_at.is_single()}; }

  std::vector<Forest> forests;  ///< One for each target.
};

}  // namespace prognosa
