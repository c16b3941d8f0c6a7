#include "prognosa/models/hazard_parameters.h"

#include <algorithm>

#include "prognosa/base/json_numbers.h"

namespace prognosa {

HazardParameters HazardParameters::from_json(const Json& json, std::size_t coefficients, std::size_t strata) {
  HazardParameters read{.coefficients = list_of_size<double>(json, "coefficients", coefficients),
                        .variance = Matrix(coefficients, coefficients)};
  const auto rows = list_of_size<std::vector<double>>(json, "variance", coefficients);
  for (std::size_t i = 0; i < coefficients; ++i) {
    require_intact(rows[i].size() == coefficients, "variances");
    std::ranges::copy(rows[i], read.variance.row(i).begin());
  }
  for (const Json& baseline : json.at("baselines")) {
    CumulativeHazard& hazard = read.baselines.emplace_back(baseline.at("times").get<std::vector<double>>());
    hazard.values = list_of_size<double>(baseline, "cumulative_hazard", hazard.times.size());
    require_intact(std::ranges::is_sorted(hazard.times) && std::ranges::is_sorted(hazard.values) &&
                       (hazard.times.empty() || (hazard.times.front() > 0 && hazard.values.front() >= 0)),
                   "baselines");
  }
  require_intact(read.baselines.size() == strata, "baselines");
  return read;
}

Json HazardParameters::to_json() const {
  Json json{{"coefficients", coefficients}, {"variance", Json::array()}, {"baselines", Json::array()}};
  for (std::size_t i = 0; i < variance.rows(); ++i)
    json["variance"].emplace_back(variance.row(i).first(variance.cols()));
  for (const CumulativeHazard& hazard : baselines) {
    Json& baseline = json["baselines"].emplace_back(Json{{"times", nullptr}, {"cumulative_hazard", nullptr}});
    baseline["times"] = hazard.times;
    baseline["cumulative_hazard"] = hazard.values;
  }
  return json;
}

std::vector<double> longest_follow_up(const Outcomes& outcomes) {
  std::vector<double> longest(outcomes.strata);
  std::vector<double> has_death(outcomes.strata);
  for (Row row = 0; row < outcomes.size(); ++row) {
    const std::size_t stratum = outcomes.stratum_of(row);
    longest[stratum] = std::max(longest[stratum], outcomes.time[row]);
    if (outcomes.died[row] != 0) has_death[stratum] = 1;
  }
  std::ranges::transform(longest, has_death, longest.begin(), std::multiplies());
  return longest;
}

}  // namespace prognosa
