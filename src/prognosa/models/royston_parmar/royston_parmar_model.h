#pragma once

#include "prognosa/models/predictors.h"
#include "prognosa/stats/spline_curve.h"

namespace prognosa {

/// The columns whose term is `varying`.
std::vector<std::size_t> varying_columns(const Encoding& encoding);

/// The spline's coefficients as `gamma0` and on, then the columns, then `x:log(time)` for each that varies.
std::vector<std::string> coefficient_names(const Encoding& encoding, std::size_t knots);

struct RoystonParmarModel final : TermsModel {
  static constexpr std::string_view family_name = "royston-parmar";

  using TermsModel::TermsModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {family_name, fitted_at}; }
  std::optional<std::size_t> coefficient_count() const override { return coefficients.size(); }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  std::optional<Breakdown> breakdown(const ForecastRequest& request, double horizon) const override;
  Json to_json() const override;

  Scale scale = Scale::hazard;
  std::vector<double> knots;         ///< In log days, with the two outer ones.
  std::vector<double> coefficients;  ///< In the order of `SplineDesign`, for centred columns.
  Matrix variance;                   ///< It may have no rows.
  double window = infinity;
  double follow_up = infinity;  ///< The longest in training.
};

}  // namespace prognosa
