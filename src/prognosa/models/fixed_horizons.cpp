#include "prognosa/models/fixed_horizons.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"

namespace prognosa {

std::optional<std::size_t> find_horizon(std::span<const double> horizons, double time) {
  const auto found = std::ranges::find_if(horizons, [&](double horizon) { return std::abs(horizon - time) < 1e-6; });
  return found == horizons.end() ? std::nullopt : std::optional<std::size_t>(found - horizons.begin());
}

FixedHorizonForecast::FixedHorizonForecast(const ModelTraits& traits, const ForecastRequest& request)
    : Forecast(request), traits_(traits), anchors_(traits, request.points, notes) {
  note_late_times(traits, request.points, notes);
}

std::optional<std::size_t> FixedHorizonForecast::deciding_horizon(std::size_t row, double time) const {
  const auto own = find_horizon(traits_.horizons, time);
  if (!own || traits_.output == Output::score) return own;
  std::size_t highest = *own;
  for (std::size_t k = 0; k < *own; ++k) highest = answer(row, k) > answer(row, highest) ? k : highest;
  return highest;
}

double FixedHorizonForecast::hazard(std::size_t row, double horizon) const {
  const auto by = [&](double time) {
    const auto k = deciding_horizon(row, time);
    return k ? answer(row, *k) : missing;
  };
  const double elapsed = anchors_.elapsed[row];
  return by(elapsed + horizon) - (elapsed == 0 ? 0 : by(elapsed));
}

std::string FixedHorizonForecast::uncovered_note() const {
  return fmt::format("the model gives {} only at {}{}", traits_.output == Output::score ? "scores" : "risks",
                     format_durations(traits_.horizons),
                     traits_.updates() ? "" : " from time " + traits_.fitted_at.text());
}

}  // namespace prognosa
