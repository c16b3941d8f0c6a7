#pragma once

#include <vector>

#include "prognosa/base/json.h"
#include "prognosa/stats/baseline.h"

namespace prognosa {

/// What one Cox fit leaves in a model.
struct HazardParameters {
  std::vector<double> coefficients;  ///< 0 where there is no estimate.
  Matrix variance;                   ///< With no rows under a penalty.
  std::vector<Baseline> baselines;   ///< By stratum, at the columns' centres.

  static HazardParameters from_json(const Json& json, std::size_t coefficients, std::size_t strata);
  Json to_json() const;
};

Json hazard_to_json(const CumulativeHazard& hazard);
CumulativeHazard hazard_from_json(const Json& json);

/// The longest follow-up in each stratum, past which its baseline hazard says nothing. 0 where nobody died.
std::vector<double> longest_follow_up(const Outcomes& outcomes);

}  // namespace prognosa
