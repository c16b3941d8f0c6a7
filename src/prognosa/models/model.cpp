#include "prognosa/models/model.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/distributions.h"

namespace prognosa {

void require_reference_patients(const ForecastRequest& request) {
  constexpr std::size_t fewest = 20;
  if (request.points.size() < fewest)
    refuse(
        "this model's contributions are measured from the average patient of {}, which needs {} with a risk and has "
        "{}. Give a larger cohort.",
        request.cohort.file, fewest, request.points.size());
}

Forecast::Forecast(const ForecastRequest& request) : notes(request.points.size()) {
  notes.refuse_where(
      [&](Row row) { return request.cohort.died_by(request.points.patient[row], request.points.at[row]); },
      "the patient had died by this time");
}

void Forecast::hazards(std::span<const Row> rows, std::span<const double> horizons, double* out) const {
  for (std::size_t i = 0; i < rows.size(); ++i, out += horizons.size()) {
    const Row row = rows[i];
    for (std::size_t h = 0; h < horizons.size() && !notes.refused(row); ++h) out[h] = hazard(row, horizons[h]);
  }
}

HazardInterval Forecast::interval(std::size_t row, double horizon, IntervalScale scale) const {
  const double estimate = hazard(row, horizon);
  const double margin = z95 * std::sqrt(hazard_variance(row, horizon));
  if (!(margin > 0)) return {};
  if (scale == IntervalScale::log) return {std::max(0.0, estimate - margin), estimate + margin};
  return {estimate * std::exp(-margin / estimate), estimate * std::exp(margin / estimate)};
}

}  // namespace prognosa
