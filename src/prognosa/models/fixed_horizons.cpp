#include "prognosa/models/fixed_horizons.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/json_numbers.h"

namespace prognosa {

std::optional<std::size_t> find_horizon(std::span<const double> horizons, double time) {
  const auto found = std::ranges::find_if(horizons, [&](double horizon) { return std::abs(horizon - time) < 1e-6; });
  return found == horizons.end() ? std::nullopt : std::optional<std::size_t>(found - horizons.begin());
}

std::optional<std::size_t> BinaryModel::target_for(const ForecastRequest& request, double horizon) const {
  if (fitted_at.is_single() && request.points.at.front() != fitted_at.grid.front()) return std::nullopt;
  return outcome.empty() ? find_horizon(horizons, horizon) : 0;
}

Json BinaryModel::shared_json() const {
  return {{"predictors", predictors.to_json()},
          {"at", times_to_json(fitted_at)},
          {"horizons", horizons},
          {"outcome", outcome}};
}

void BinaryModel::read_targets(const Json& json) {
  horizons = json.at("horizons").get<std::vector<double>>();
  outcome = json.at("outcome");
  require_intact(horizons.empty() != outcome.empty(), "horizons");
}

FixedHorizonForecast::FixedHorizonForecast(const ModelTraits& traits, const ForecastRequest& request)
    : Forecast(request), traits_(traits), anchors_(traits, request.points, notes) {
  note_late_times(traits, request.points, notes);
  if (traits.outcome.empty()) return;
  if (request.purpose == Purpose::evaluating)
    refuse("the model gives the chance of {}, and not of death by a horizon. Fit one with --horizons.", traits.outcome);
  notes.caution_where([](Row) { return true; }, "this is the chance of " + traits.outcome);
}

std::optional<std::size_t> FixedHorizonForecast::deciding_horizon(std::size_t row, double time) const {
  const auto own = find_horizon(traits_.horizons, time);
  if (!own || traits_.output == Output::score) return own;
  std::size_t highest = *own;
  for (std::size_t k = 0; k < *own; ++k) highest = answer(row, k) > answer(row, highest) ? k : highest;
  return highest;
}

double FixedHorizonForecast::hazard(std::size_t row, double horizon) const {
  if (is_missing(horizon)) return answer(row, 0);
  const auto by = [&](double time) {
    const auto k = deciding_horizon(row, time);
    return k ? answer(row, *k) : missing;
  };
  const double elapsed = anchors_.elapsed[row];
  return by(elapsed + horizon) - (elapsed == 0 ? 0 : by(elapsed));
}

std::string FixedHorizonForecast::uncovered_note() const {
  if (!traits_.outcome.empty())
    return fmt::format("the model gives the chance of {}, which has no horizon", traits_.outcome);
  return fmt::format("the model gives {} only at {}{}", traits_.output == Output::score ? "scores" : "risks",
                     format_durations(traits_.horizons),
                     traits_.updates() ? "" : " from time " + traits_.fitted_at.text());
}

}  // namespace prognosa
