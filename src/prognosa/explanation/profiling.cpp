#include "prognosa/explanation/profiling.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/random.h"
#include "prognosa/explanation/swapped_inputs.h"
#include "prognosa/features/lab_matching.h"
#include "prognosa/models/predictors.h"

namespace prognosa {
namespace {

constexpr std::size_t fewest_patients = 40;
constexpr std::size_t most_patients = 5000;
constexpr double half_a_year = 180;

std::vector<double> times_to_profile(const ModelTraits& traits) {
  const std::vector<double>& grid = traits.fitted_at.grid;
  if (grid.empty()) return {0, 3 * days_per_month};
  return grid.size() == 1 ? grid : std::vector{grid.front(), grid[std::max<std::size_t>(1, (grid.size() - 1) / 2)]};
}

/// At random, since a file's order may have a period.
std::vector<Row> some_of(std::span<const Row> patients) {
  std::vector<Row> chosen;
  for (std::size_t i = 0; i < patients.size(); ++i) {
    if (mix_bits(i) % patients.size() < most_patients) chosen.push_back(patients[i]);
  }
  return chosen;
}

}  // namespace

std::vector<Column> columns_to_profile(const SwappedInputs& snapshots) {
  std::vector<Column> columns = snapshots.inputs;
  if (!snapshots.model->traits().updates()) return columns;
  for (const Predictors* predictors : snapshots.model->all_predictors()) {
    for (const Input& input : predictors->encoding.terms().inputs()) {
      const std::string name = "recent " + input.source.name;
      if (!input.can_go_stale() || std::ranges::count(columns, name, &Column::name) > 0 ||
          snapshots.cohort.measurements.find(local_name(input.source, snapshots.cohort)) == nullptr)
        continue;
      std::vector<double> ages = days_since_measured({.source = input.source}, snapshots.cohort, snapshots.points);
      for (double& age : ages) age = age <= usual_freshness ? 1 : missing;
      columns.push_back(number_column(name, std::move(ages)));
    }
  }
  return columns;
}

double usual_horizon(const ModelTraits& traits) {
  if (traits.horizons.empty() || is_missing(traits.horizons.front())) return half_a_year;
  return std::ranges::min(traits.horizons, {}, [](double horizon) { return std::abs(horizon - half_a_year); });
}

Points points_to_profile(const Cohort& cohort, std::span<const Row> patients, double at) {
  const bool has_outcomes = std::ranges::any_of(patients, [&](Row patient) { return cohort.has_outcome(patient); });
  return (has_outcomes ? observed_points : requested_points)(cohort, patients, {.grid = {at}});
}

Profile profile_of(const std::shared_ptr<const Model>& model, const Cohort& cohort, std::span<const Row> patients) {
  const ModelTraits traits = model->traits();
  if (!traits.outcome.empty()) return {};
  Profile profile{usual_horizon(traits)};
  const std::vector<Row> sample = some_of(patients);
  for (const double at : times_to_profile(traits)) {
    Points points = points_to_profile(cohort, sample, at);
    if (points.size() < fewest_patients) break;
    const SwappedInputs snapshots(model, cohort, std::move(points));
    std::vector<double> risks = snapshots.risks({}, std::span(&profile.horizon, 1));
    // A model with a short window has no risk so far ahead.
    while (profile.times.empty() && traits.output == Output::curves && profile.horizon > 1 &&
           std::ranges::all_of(risks, is_missing)) {
      profile.horizon = std::floor(profile.horizon / 2);
      risks = snapshots.risks({}, std::span(&profile.horizon, 1));
    }
    Profile::Time& time = profile.times.emplace_back(Profile::Time{at, risks.size()});
    time.risk = Binned::of(number_column(traits.output == Output::score ? "score" : "risk", std::move(risks)));
    for (const Column& column : columns_to_profile(snapshots)) time.inputs.push_back(Binned::of(column));
  }
  return profile;
}

}  // namespace prognosa
