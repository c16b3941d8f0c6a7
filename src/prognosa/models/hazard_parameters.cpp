#include "prognosa/models/hazard_parameters.h"

#include <algorithm>

#include "prognosa/base/json_numbers.h"
#include "prognosa/numeric/matrix_json.h"

namespace prognosa {
namespace {

Baseline baseline_from_json(const Json& json, std::size_t coefficients, bool has_variance) {
  Baseline baseline{.hazard = hazard_from_json(json)};
  const CumulativeHazard& hazard = baseline.hazard;
  if (!has_variance) return baseline;
  baseline.variance = list_of_size<double>(json, "variance", hazard.times.size());
  baseline.span_ends = json.at("span_ends").get<std::vector<std::size_t>>();
  baseline.span_means = matrix_from_json(json.at("span_means"), baseline.span_ends.size(), coefficients);
  require_intact(std::ranges::is_sorted(baseline.span_ends) &&
                     (baseline.span_ends.empty() ? 0 : baseline.span_ends.back()) == hazard.times.size(),
                 "spans");
  return baseline;
}

}  // namespace

Json hazard_to_json(const CumulativeHazard& hazard) {
  return {{"times", hazard.times}, {"cumulative_hazard", hazard.values}};
}

CumulativeHazard hazard_from_json(const Json& json) {
  CumulativeHazard hazard{json.at("times").get<std::vector<double>>()};
  hazard.values = list_of_size<double>(json, "cumulative_hazard", hazard.times.size());
  require_intact(std::ranges::is_sorted(hazard.times) && std::ranges::is_sorted(hazard.values) &&
                     (hazard.times.empty() || (hazard.times.front() > 0 && hazard.values.front() >= 0)),
                 "baselines");
  return hazard;
}

HazardParameters HazardParameters::from_json(const Json& json, std::size_t coefficients, std::size_t strata) {
  HazardParameters read{.coefficients = list_of_size<double>(json, "coefficients", coefficients),
                        .variance = square_matrix_or_none(json.at("variance"), coefficients)};
  for (const Json& baseline : json.at("baselines")) {
    read.baselines.push_back(baseline_from_json(baseline, coefficients, read.variance.rows() == coefficients));
  }
  require_intact(read.baselines.size() == strata, "baselines");
  return read;
}

Json HazardParameters::to_json() const {
  Json json{{"coefficients", coefficients}, {"variance", matrix_to_json(variance)}, {"baselines", Json::array()}};
  for (const Baseline& baseline : baselines) {
    // An object copies its values when it grows, so it gets its keys first.
    Json& saved = json["baselines"].emplace_back(Json{{"times", nullptr},
                                                      {"cumulative_hazard", nullptr},
                                                      {"variance", nullptr},
                                                      {"span_ends", nullptr},
                                                      {"span_means", nullptr}});
    saved["times"] = baseline.hazard.times;
    saved["cumulative_hazard"] = baseline.hazard.values;
    saved["variance"] = baseline.variance;
    saved["span_ends"] = baseline.span_ends;
    saved["span_means"] = matrix_to_json(baseline.span_means);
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
