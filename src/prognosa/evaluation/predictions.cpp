#include "prognosa/evaluation/predictions.h"

#include <algorithm>

#include "prognosa/models/risks.h"

namespace prognosa {

TestSet::TestSet(const Cohort& judged, std::span<const Row> patients, const Times& at, std::vector<double> at_horizons)
    : TestSet(judged, observed_points(judged, patients, at), at, std::move(at_horizons)) {}

TestSet::TestSet(const Cohort& judged, Points snapshots, Times at, std::vector<double> at_horizons)
    : cohort(judged), times(std::move(at)), horizons(std::move(at_horizons)), points(std::move(snapshots)) {
  outcomes = outcomes_of(cohort, points);
  outcomes.entry.clear();
  outcomes.weight.clear();
  if (points.size() == 0) {
    refuse("nobody to be evaluated in {} is under observation past the times {}. Choose earlier ones with --at.",
           cohort.file, times.text());
  }
}

TestSet::TestSet(const TestSet& whole, std::span<const Row> rows)
    : cohort(whole.cohort),
      times(whole.times),
      horizons(whole.horizons),
      points(take(whole.points, rows)),
      outcomes(take(whole.outcomes, rows)) {}

Predictions predictions_of(const std::shared_ptr<const Model>& model, std::string name, const TestSet& test,
                           PredictionUse use, const Context& context) {
  const auto both = std::make_shared<std::pair<std::shared_ptr<const Model>, std::unique_ptr<Forecast>>>(
      model, model->forecast({test.cohort, test.points, use.purpose, context}));
  const std::shared_ptr<const Forecast> forecast(both, both->second.get());
  const Output output = model->traits().output;
  Predictions predictions{.model = std::move(name),
                          .is_score = output == Output::score || test.cohort.before_death < infinity};
  if (output == Output::curves && !predictions.is_score)
    predictions.curves = {{forecast}, std::vector<Row>(test.points.size()), all_rows(test.points.size())};
  std::vector<double> hazards = cumulative_hazards_of(*forecast, test.horizons);
  if (output != Output::curves || predictions.is_score || !use.calibration) {
    predictions.risk = output == Output::score ? std::move(hazards) : to_risks(std::move(hazards));
    return predictions;
  }
  predictions.risk = to_risks(hazards);
  parallel_blocks(test.points.size(), 2048, [&](IndexRange points) {
    for (std::size_t point = points.begin; point < points.end; ++point) {
      const double time = test.outcomes.time[point];
      if (forecast->notes.refused(point) || time >= test.horizons.back()) continue;
      const double until_exit = forecast->hazard(point, time);
      for (std::size_t h = 0; h < test.horizons.size(); ++h) {
        if (time < test.horizons[h]) hazards[test.place(point, h)] = until_exit;
      }
    }
  });
  predictions.expected = std::move(hazards);
  return predictions;
}

}  // namespace prognosa
