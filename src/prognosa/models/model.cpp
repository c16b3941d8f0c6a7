#include "prognosa/models/model.h"

namespace prognosa {

Forecast::Forecast(const ForecastRequest& request) : notes(request.points.size()) {
  notes.refuse_where(
      [&](Row row) { return request.cohort.died_by(request.points.patient[row], request.points.at[row]); },
      "the patient had died by this time");
}

}  // namespace prognosa
