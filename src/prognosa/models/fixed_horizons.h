#pragma once

#include <cmath>
#include <optional>

#include "prognosa/models/predictors.h"

namespace prognosa {

/// The place of `time` among `horizons`, if it is one of them.
std::optional<std::size_t> find_horizon(std::span<const double> horizons, double time);

/// Typed coefficients make many sums that are equal but for rounding. To 10 decimals they tie again, as they should.
inline double without_rounding_noise(double sum) { return std::round(sum * 1e10) / 1e10; }

/// A model of death within each of some horizons, or of one outcome other than death.
struct BinaryModel : TermsModel {
  using TermsModel::TermsModel;

  /// A horizon for each thing that it predicts. That of an outcome is missing.
  std::vector<double> targets() const { return outcome.empty() ? horizons : std::vector{missing}; }

  /// The one target that gives the risk within `horizon` of the request's time, if one does.
  std::optional<std::size_t> target_for(const ForecastRequest& request, double horizon) const;

  /// The predictors, times and targets, for a family to add its own parts to.
  Json shared_json() const;
  void read_targets(const Json& json);

  std::vector<double> horizons;
  std::string outcome;  ///< The column that it predicts, if it has no horizons.
};

/// The forecast of a model that has an equation for each of a few horizons, and no risk at any other.
class FixedHorizonForecast : public Forecast {
 public:
  FixedHorizonForecast(const ModelTraits& traits, const ForecastRequest& request);

  double hazard(std::size_t row, double horizon) const override;
  std::string uncovered_note() const override;

 protected:
  /// The cumulative hazard from the row's snapshot to horizon `k`, or the score.
  virtual double answer(std::size_t row, std::size_t k) const = 0;

  /// The horizon whose equation gives the row's risk: a higher risk at a shorter one is carried forward.
  std::optional<std::size_t> deciding_horizon(std::size_t row, double time) const;

  ModelTraits traits_;
  Anchors anchors_;
};

}  // namespace prognosa
