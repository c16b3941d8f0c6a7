#include "prognosa/models/suitable_families.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/training_set.h"

namespace prognosa {
namespace {

constexpr std::size_t deaths_per_free_coefficient = 20;  // with fewer, a family that can is shrunk
constexpr std::size_t fewest_deaths_per_coefficient = 5;
constexpr std::size_t labs_in_a_panel = 3;

/// The numeric variables of measurements that nearly every snapshot has.
std::vector<std::string> complete_labs(const Terms& terms, const Frame& frame) {
  std::vector<std::string> labs;
  for (std::size_t v = 0; v < frame.variables.size(); ++v) {
    const Expression& variable = terms.formula().variables[v];
    const Column& column = *frame.variables[v].front();
    const auto is_measured = [&](std::size_t i) { return terms.inputs()[i].source.origin == Origin::measurements; };
    if (column.is_text || frame.variables[v].size() > 1 || variable.is_call("rcs") ||
        !std::ranges::all_of(terms.inputs_of(v), is_measured))
      continue;
    if (std::cmp_less_equal(50 * std::ranges::count_if(column.numbers, is_missing), frame.rows))
      labs.push_back(variable.source);
  }
  return labs;
}

}  // namespace

std::vector<SuitableFamily> suitable_families(const Training& training, const Context& context) {
  const Cohort& cohort = training.cohort;
  const auto deaths = static_cast<std::size_t>(
      std::ranges::count_if(training.patients, [&](Row patient) { return cohort.died_by(patient, infinity); }));
  const Terms terms = resolve_terms(training);
  const Points points =
      snapshot_points(cohort, training.patients, training.settings.given(option::at).value_or(Times()));
  if (points.size() == 0) refuse("nobody in {} is followed past the times of --at. Choose earlier ones.", cohort.file);
  const double shortest = training.settings[option::horizons].front();
  const std::size_t early_deaths =
      take(points, rows_where(points.size(),
                              [&](Row row) { return cohort.died_by(points.patient[row], points.at[row] + shortest); }))
          .distinct_patients();
  const Frame frame = terms.read(cohort, points);
  const std::size_t coefficients = Encoding::learn(terms, frame).columns().size();
  const std::vector<std::string> labs = complete_labs(terms, frame);

  std::vector<SuitableFamily> suitable;
  std::vector<std::string> too_large;
  for (const Family& family : families()) {
    if (family.fit == nullptr || family.fewest_deaths == only_by_name ||
        (family.finds_terms && labs.size() <= labs_in_a_panel))
      continue;
    const bool can_shrink = find_option(family.options, "penalty") != nullptr;
    const bool guards_itself = can_shrink || family.finds_terms || !family.tuning.ranges.empty();
    if (deaths < family.fewest_deaths || (!guards_itself && deaths < fewest_deaths_per_coefficient * coefficients)) {
      too_large.emplace_back(family.name);
    } else {
      const bool has_horizons = find_option(family.options, option::horizons.name) != nullptr;
      const bool shrinks =
          can_shrink && (has_horizons ? early_deaths : deaths) < deaths_per_free_coefficient * coefficients;
      suitable.push_back({&family, shrinks ? Settings{{"penalty", "ridge"}} : Settings(),
                          family.finds_terms ? Settings{{"terms", join(labs, " + ")}} : Settings()});
    }
  }
  if (suitable.empty())
    refuse(
        "{} of the training patients died, which is too few to compare models. Name one with --models, and a few "
        "--terms.",
        deaths);
  if (!too_large.empty()) context.note("{} are too few for {}.", count_of(deaths, "death"), join(too_large, ", "));
  return suitable;
}

}  // namespace prognosa
