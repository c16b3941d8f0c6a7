#include "prognosa/explanation/explanations.h"

#include <algorithm>

#include "prognosa/base/duration.h"
#include "prognosa/models/risks.h"

namespace prognosa {

Points points_with_risks(const Model& model, const Cohort& cohort, const Points& points,
                         std::span<const double> horizons) {
  const Context quiet;
  const std::vector<double> hazards =
      cumulative_hazards_of(*model.forecast({cohort, points, Purpose::validating, quiet}), horizons);
  return take(points, rows_where(points.size(), [&](Row row) {
                return std::ranges::none_of(std::span(hazards).subspan(row * horizons.size(), horizons.size()),
                                            is_missing);
              }));
}

void add_cohort_explanations(const std::shared_ptr<const Model>& model, const Cohort& cohort,
                             std::span<const Row> patients, double at, std::span<const double> horizons,
                             std::size_t resamples, const Cells& key, Results& results, const Context& context) {
  constexpr std::size_t fewest_patients = 20;
  constexpr std::size_t most_curves = 12;
  const Times times{.grid = {at}};
  const bool has_outcomes = std::ranges::count(cohort.event, 1.0) > 0 && model->traits().outcome.empty();
  const Points points = points_with_risks(
      *model, cohort,
      has_outcomes ? observed_points(cohort, patients, times) : requested_points(cohort, patients, times), horizons);
  if (points.size() < fewest_patients) {
    context.warn("under {} patients have a risk at {}, so there is no importance or effect curve.", fewest_patients,
                 format_duration(at));
    return;
  }
  const SwappedInputs swapped(model, cohort, points);
  Cells lead = key;
  lead.emplace_back("at", at);
  std::vector<std::string> inputs;
  if (has_outcomes) {
    const Table importance = permutation_importance(swapped, horizons, resamples, context);
    results.table(importance.name).add_rows(lead, importance);
    for (std::size_t row = 0; row < importance.rows(); row += horizons.size())
      inputs.push_back(importance.at("term").text_at(row));
  } else {
    context.note("importance needs deaths that the model can be judged on, and {} has none.", cohort.file);
    for (const Column& input : swapped.inputs) inputs.push_back(input.name);
  }
  inputs.resize(std::min(inputs.size(), most_curves));
  results.table("effect_curves").add_rows(lead, effect_curves(swapped, inputs, horizons));
}

}  // namespace prognosa
