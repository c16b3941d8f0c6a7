#include "prognosa/evaluation/predictions.h"

#include <algorithm>

#include "prognosa/models/risks.h"

namespace prognosa {

TestSet::TestSet(const Cohort& judged, std::span<const Row> patients, Times at, std::vector<double> at_horizons)
    : cohort(judged),
      times(std::move(at)),
      horizons(std::move(at_horizons)),
      points(snapshot_points(cohort, patients, times)),
      outcomes(outcomes_of(cohort, points)) {
  if (points.size() == 0) {
    refuse("nobody to be evaluated in {} is followed past the times {}. Choose earlier ones with --at.", cohort.file,
           times.text());
  }
}

Predictions predictions_of(const Model& model, std::string name, const TestSet& test, const Context& context) {
  const auto forecast = model.forecast({test.cohort, test.points, Purpose::evaluating, context});
  Predictions predictions{.model = std::move(name)};
  std::vector<double> hazards = cumulative_hazards_of(*forecast, test.horizons);
  predictions.risk = to_risks(hazards);
  if (!model.traits().gives_curves) return predictions;

  parallel_blocks(test.points.size(), 2048, [&](IndexRange points) {
    for (std::size_t point = points.begin; point < points.end; ++point) {
      const double time = test.outcomes.time[point];
      if (forecast->notes.refused(point) || time >= test.horizons.back()) continue;
      double until_exit = 0;
      forecast->cumulative_hazards(point, std::span(&time, 1), std::span(&until_exit, 1));
      for (std::size_t h = 0; h < test.horizons.size(); ++h) {
        if (time < test.horizons[h]) hazards[test.place(point, h)] = until_exit;
      }
    }
  });
  predictions.expected = std::move(hazards);
  return predictions;
}

}  // namespace prognosa
