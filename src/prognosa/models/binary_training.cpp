#include "prognosa/models/binary_training.h"

#include <algorithm>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/partitions/partitioned_cohort.h"

namespace prognosa {
namespace {

void require_both_values(const Training& training) {
  const Cohort& cohort = training.cohort;
  for (const double value : {1.0, 0.0}) {
    if (std::ranges::any_of(training.patients, [&](Row patient) { return cohort.outcome[patient] == value; })) continue;
    refuse("{}, column {}: no patient has a {}, so there is nothing to fit. Check the column's codes.", cohort.file,
           training.settings[option::outcome], value);
  }
}

TrainingSet checked_set(const Training& training, const Times& times, Learning learning, const Context& context) {
  if (training.settings.has(option::outcome) == training.settings.has(option::horizons))
    refuse("this model predicts death within --horizons, or else the column --outcome. Give one of them.");
  if (training.settings.has(option::outcome)) require_both_values(training);
  Terms terms = resolve_constant_terms(training);
  if (training.partitions != nullptr)
    return training.partitions->training_set(terms, times, training.settings, context);
  return make_training_set(training, std::move(terms), points_from_entry(training, times, context), context, learning);
}

}  // namespace

BinaryTraining::BinaryTraining(const Training& training, Learning learning, const Context& context)
    : times(training.settings.given(option::at).value_or(Times())),
      horizons(training.settings.given(option::horizons).value_or(std::vector<double>())),
      outcome(training.settings.given(option::outcome).value_or("")),
      set(checked_set(training, times, learning, context)) {}

BinaryOutcomes binary_outcomes(const Outcomes& outcomes, double horizon) {
  if (is_missing(horizon)) {
    BinaryOutcomes binary{outcomes.died, outcomes.weight.empty() ? std::vector(outcomes.size(), 1.0) : outcomes.weight};
    if (binary.count(false) == 0)
      refuse("every complete snapshot has the outcome, so there is nothing to fit. Take a term out, or use --missing.");
    return binary;
  }
  BinaryOutcomes binary = BinaryOutcomes::at_horizon(outcomes, horizon);
  if (binary.count(true) == 0)
    refuse("nobody dies within the horizon {}, so there is nothing to fit. Give longer --horizons.",
           format_duration(horizon));
  if (binary.count(false) == 0)
    refuse("nobody is known to live past the horizon {}, so there is nothing to fit. Give shorter --horizons.",
           format_duration(horizon));
  return binary;
}

}  // namespace prognosa
