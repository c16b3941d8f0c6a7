#pragma once

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/models/network/dense_network.h"
#include "prognosa/models/network/intervals.h"
#include "prognosa/models/predictors.h"
#include "prognosa/stats/cumulative_hazard.h"
#include "prognosa/stats/recalibration.h"

namespace prognosa {

enum class NetworkKind : std::uint8_t { deepsurv, deephit, nnet_survival, cox_time };

inline constexpr std::array network_kinds{NetworkKind::deepsurv, NetworkKind::deephit, NetworkKind::nnet_survival,
                                          NetworkKind::cox_time};

inline std::string_view name_of(NetworkKind kind) {
  constexpr std::array names{"deepsurv", "deephit", "nnet-survival", "cox-time"};
  return names.at(static_cast<std::size_t>(kind));
}

/// Finite, even where survival has rounded to 0 or 1.
inline double log_odds_of_death(double survival) {
  return std::log(std::max(1 - survival, 1e-15) / std::max(survival, 1e-15));
}

/// The mean of a few networks. A Cox kind gives a relative risk in each interval, which multiplies the baseline's steps
/// there. The others give survival to each interval's end, which is linear between them.
struct NetworkModel final : TermsModel {
  using TermsModel::TermsModel;
  static std::shared_ptr<const Model> from_json(const Json& json);

  ModelTraits traits() const override { return {name_of(kind), fitted_at}; }
  std::unique_ptr<Forecast> forecast(const ForecastRequest& request) const override;
  Json to_json() const override;

  bool is_cox() const { return kind == NetworkKind::deepsurv || kind == NetworkKind::cox_time; }

  /// The columns, then the snapshot's time if the model updates, then Cox-Time's own.
  std::size_t inputs() const;

  /// The inputs of some snapshots, from the first rows of their columns. Cox-Time's own is 0.
  Matrix inputs_of(const Matrix& columns, std::span<const double> at) const;

  /// Replaces a member's outputs by its survival to each interval's end.
  void to_survival(Matrix& outputs) const;

  NetworkKind kind = NetworkKind::deepsurv;
  std::vector<double> scales;  ///< What each centred column, and the snapshot's time, is multiplied by.
  double usual_at = 0;
  std::vector<DenseNetwork> members;
  Intervals intervals;
  CumulativeHazard baseline;
  std::vector<Correction> corrections;  ///< Of the log odds of death by each interval's end. There may be none.
  double follow_up = 0;
};

}  // namespace prognosa
