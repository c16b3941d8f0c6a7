#include "prognosa/models/recalibrated/recalibrate.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/models/binary_training.h"
#include "prognosa/models/regression.h"
#include "prognosa/models/risks.h"

namespace prognosa {
namespace {

/// The snapshots that the model answers for at every horizon.
struct Answered {
  Answered(const RecalibratedModel& model, const Cohort& cohort, const Context& context)
      : points(observed_points(cohort, all_rows(cohort.size()), model.fitted_at)),
        forecast(model.base->forecast({cohort, points, Purpose::predicting, context})),
        answers(cumulative_hazards_of(*forecast, model.horizons)) {
    const std::size_t horizons = model.horizons.size();
    rows = rows_where(points.size(), [&](Row row) {
      return std::ranges::none_of(std::span(answers).subspan(row * horizons, horizons), is_missing);
    });
    if (rows.empty()) {
      refuse("the model has no answer up to the horizon {} for any snapshot of {}. 'prognosa predict' says why.",
             format_duration(model.horizons.back()), cohort.file);
    }
    const std::vector<Row> refused = rows_where(points.size(), [&](Row row) { return forecast->notes.refused(row); });
    if (!refused.empty()) {
      const Column reasons = take(forecast->notes.column(), refused);
      const std::vector<std::size_t> counts = level_counts(reasons);
      context.warn("{} of {} snapshots have no answer, and are left out. Mostly, {}.", refused.size(), points.size(),
                   reasons.levels[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())]);
    }
    outcomes = outcomes_of(cohort, take(points, rows));
  }

  Points points;
  std::unique_ptr<Forecast> forecast;
  std::vector<double> answers;
  std::vector<Row> rows;
  Outcomes outcomes;  ///< Of `rows`.
};

std::vector<Correction> correct_odds(const RecalibratedModel& model, const Answered& answered, bool with_slope) {
  std::vector<Correction> corrections(model.horizons.size());
  parallel_for(corrections.size(), [&](std::size_t k) {
    std::vector<double> log_odds;
    for (const Row row : answered.rows)
      log_odds.push_back(model.log_odds(*answered.forecast, answered.answers[row * corrections.size() + k]));
    corrections[k] = fit_correction(log_odds, binary_outcomes(answered.outcomes, model.horizons[k]), with_slope);
  });
  return corrections;
}

std::vector<Correction> correct_hazards(const RecalibratedModel& model, const Answered& answered, bool with_slope) {
  const std::size_t periods = model.horizons.size();
  Expectations expected{Matrix(answered.rows.size(), periods), {}, std::vector<double>(periods)};
  for (std::size_t i = 0; i < answered.rows.size(); ++i) {
    const double* by_horizon = &answered.answers[answered.rows[i] * periods];
    const double time = answered.outcomes.time[i];
    expected.log_total.push_back(by_horizon[periods - 1] > 0 ? std::log(by_horizon[periods - 1]) : 0);
    for (std::size_t k = 0; k < periods; ++k) {
      const bool is_last = time <= model.horizons[k];
      expected.hazard(i, k) = (is_last ? answered.forecast->hazard(answered.rows[i], time) : by_horizon[k]) -
                              (k == 0 ? 0 : by_horizon[k - 1]);
      if (!is_last) continue;
      expected.deaths[k] += answered.outcomes.died[i];
      expected.log_total_of_deaths += answered.outcomes.died[i] * expected.log_total.back();
      break;
    }
  }
  for (std::size_t k = 0; k < periods; ++k) {
    if (expected.deaths[k] == 0)
      refuse("nobody dies in the period up to the horizon {}. Give fewer --horizons.",
             format_duration(model.horizons[k]));
  }
  return fit_hazard_corrections(expected, with_slope);
}

}  // namespace

Table recalibrate(RecalibratedModel& model, const Cohort& cohort, bool with_slope, const Context& context) {
  const Answered answered(model, cohort, context);
  model.corrections =
      model.has_curves() ? correct_hazards(model, answered, with_slope) : correct_odds(model, answered, with_slope);
  Table table("corrections");
  for (std::size_t k = 0; k < model.horizons.size(); ++k) {
    const Correction& correction = model.corrections[k];
    const std::string horizon = format_duration(model.horizons[k]);
    if (!correction.converged)
      refuse("at the horizon {} the correction has no finite estimate. Use more patients, or other --horizons.",
             horizon);
    if (correction.slope <= 0)
      refuse(
          "at the horizon {} the model does not rank these patients: its slope is {:.2g}. Check the units, or fit a "
          "new model.",
          horizon, correction.slope);
    table.add_row({{"horizon", model.horizons[k]}, {"intercept", correction.intercept}, {"slope", correction.slope}});
  }
  return table;
}

}  // namespace prognosa
