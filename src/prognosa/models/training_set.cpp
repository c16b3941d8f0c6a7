#include "prognosa/models/training_set.h"

#include <algorithm>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/cohort/leaks.h"
#include "prognosa/features/imputation.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/selection.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/kaplan_meier.h"
#include "prognosa/stats/partitioned_fits.h"

namespace prognosa {
namespace {

/// What predicts a missing value, beside the other terms: the death indicator and the Nelson-Aalen hazard (White and
/// Royston 2009), and the time of the snapshot.
Matrix survival_columns(const Points& points, const Outcomes& outcomes) {
  const KaplanMeier curve(outcomes, sorted_order(outcomes.time));
  std::vector<double> hazard{0};
  for (const KaplanMeier::Step& step : curve.steps) hazard.push_back(hazard.back() + step.deaths / step.at_risk);
  Matrix columns(points.size(), 3);
  for (Row row = 0; row < points.size(); ++row) {
    const double before_entry = outcomes.enters_late(row) ? hazard[curve.steps_by(outcomes.entry[row])] : 0;
    columns(row, 0) = outcomes.died[row];
    columns(row, 1) = hazard[curve.steps_by(outcomes.time[row])] - before_entry;
    columns(row, 2) = points.at[row];
  }
  return columns;
}

std::vector<Row> rows_dying(const Outcomes& outcomes, Period period) {
  return rows_where(outcomes.size(), [&](Row row) {
    return outcomes.died[row] != 0 && outcomes.time[row] > period.from && outcomes.time[row] <= period.to;
  });
}

void handle_missing(Selection& selection, MissingValues rule, const Context& context) {
  if (rule == MissingValues::drop) {
    selection.drop_incomplete(context);
    return;
  }
  selection.drop_without_stratum(context);
  if (selection.incomplete_variables().empty()) return;
  context.note("incomplete snapshots are kept, {}. Missing are {}.",
               rule == MissingValues::impute ? "and imputed" : "with indicators", selection.describe_gaps());
  if (rule == MissingValues::indicator) selection.add_indicators(selection.incomplete_variables());
}

/// Makes the set's designs, and teaches its encoding to fill gaps at prediction.
void make_designs(const Selection& selection, const Settings& settings, Learning learning, TrainingSet& set,
                  const Context& context) {
  Encoding& encoding = set.predictors.encoding;
  Design design = encoding.apply(selection.frame);
  encoding.centre(design);
  const MissingValues rule = settings[option::missing_values];
  if (rule == MissingValues::impute) {
    set.designs = impute(design, encoding, set.points,
                         {selection.incomplete_variables(), survival_columns(set.points, set.outcomes),
                          static_cast<std::size_t>(settings[option::imputations])},
                         context);
    std::vector<std::size_t> variables(design.variables.size() - (encoding.terms().strata_variable() ? 1 : 0));
    std::iota(variables.begin(), variables.end(), 0);
    encoding.allow_missing(variables, GapFiller::learn(set.designs));
    return;
  }
  if (rule == MissingValues::indicator) {
    encoding.allow_missing(selection.incomplete_variables(), GapFiller::at_centres(design.columns.size()));
    design = encoding.apply(selection.frame);
  }
  if (learning == Learning::trees) encoding.allow_missing(selection.incomplete_variables(), std::nullopt);
  set.designs.push_back(std::move(design));
}

}  // namespace

std::size_t TrainingSet::snapshots() const {
  return partitioned ? static_cast<std::size_t>(std::reduce(outcomes.weight.begin(), outcomes.weight.end()))
                     : points.size();
}

std::size_t TrainingSet::patients_dying(Period period) const {
  const std::vector<Row> rows = rows_dying(outcomes, period);
  return partitioned ? partitioned->patients_in(rows) : take(points, rows).distinct_patients();
}

Cells TrainingSet::summary(double horizon) const {
  double deaths = 0;
  for (const Row row : rows_dying(outcomes, {.to = horizon})) deaths += partitioned ? outcomes.weight[row] : 1;
  Cells cells{{"patients", partitioned ? partitioned->patients : points.distinct_patients()},
              {"patients_died", patients_dying({.to = horizon})},
              {"snapshots", snapshots()},
              {"deaths", deaths},
              {"dropped", dropped}};
  if (designs.size() > 1) cells.emplace_back("imputations", designs.size());
  return cells;
}

void require_no_leak(const Cohort& cohort, std::span<const Row> patients, const Terms& terms) {
  const LeakFinder finder(cohort, patients);
  parallel_for(terms.inputs().size(), [&](std::size_t i) {
    const Source& source = terms.inputs()[i].source;
    const Column* column = source.origin == Origin::patients ? cohort.covariates.find(source.name) : nullptr;
    if (const auto leak = column == nullptr ? std::nullopt : finder.find(*column); leak && leak->is_plain)
      refuse(
          "{}, column {}: {}, so it holds the outcome and cannot predict it. Take it out of the terms, as in '. - {}'.",
          cohort.file, column->name, leak->finding, quote_name(column->name));
  });
}

Terms resolve_terms(const Training& training, std::optional<std::string> strata) {
  return Terms::resolve({.formula = training.settings[option::terms],
                         .max_age = training.settings.given(option::max_age).value_or(infinity),
                         .strata = std::move(strata),
                         .set_aside = training.set_aside},
                        training.cohort);
}

Terms resolve_constant_terms(const Training& training, std::optional<std::string> strata) {
  Terms terms = resolve_terms(training, std::move(strata));
  if (terms.remove_varying() && !training.shares_terms) {
    refuse("this model's effects are constant, so it cannot take varying(). Write the term alone, or fit landmark.");
  }
  return terms;
}

Points points_from_entry(const Training& training, const Times& times, const Context& context) {
  Points points = observed_points(training.cohort, training.patients, times);
  if (training.cohort.entry.empty()) return points;
  if (const std::size_t all = snapshot_points(training.cohort, training.patients, times).size(); all > points.size())
    context.warn("{} of {} snapshots are from before the patient's entry, and are left out. A later --at keeps more.",
                 with_thousands(all - points.size()), with_thousands(all));
  return points;
}

TrainingSet make_training_set(const Training& training, Terms terms, Points points, const Context& context,
                              Learning learning) {
  const Cohort& cohort = training.cohort;
  const Settings& settings = training.settings;
  const std::size_t candidates = points.size();
  if (candidates == 0) refuse("nobody in {} is followed past the times of --at. Choose earlier ones.", cohort.file);
  if (settings.has(option::imputations) && settings[option::missing_values] != MissingValues::impute) {
    refuse("--imputations is for --missing impute. Add that, or take it out.");
  }
  if (training.with_results) require_no_leak(cohort, training.patients, terms);
  Selection selection(cohort, std::move(terms), std::move(points), settings.given(option::window).value_or(infinity));
  selection.drop_unobserved(context);
  selection.drop_empty_history(context);
  // With no penalty, a regression refuses so many coefficients anyway.
  if (learning != Learning::regression || settings.values().contains("penalty")) selection.require_no_identifier();
  if (learning != Learning::trees) handle_missing(selection, settings[option::missing_values], context);
  if (selection.outcomes.deaths() == 0) {
    refuse("{}, column {}: none of the {} ends in death{}, so there is nothing to fit. Check the column's codes.",
           cohort.file, cohort.event_column, count_of(selection.points.size(), "snapshot"),
           settings.has(option::window) ? " within --window" : "");
  }
  selection.terms().require_finite(selection.frame, cohort, selection.points);
  if (learning == Learning::regression) selection.drop_levels_without_deaths(context);

  const std::size_t dropped = candidates - selection.points.size();
  Predictors predictors{Encoding::learn(selection.terms(), selection.frame, selection.levels_without_deaths),
                        TrainingRanges::learn(selection.terms(), selection.frame, cohort, selection.points)};
  predictors.last_snapshot = std::ranges::max(selection.points.at);
  if (!cohort.entry.empty()) predictors.first_entry = std::ranges::min(take(cohort.entry, selection.points.patient));
  if (!cohort.weight.empty()) {
    context.note("the weights are taken as {}.", selection.outcomes.has_sampling_weights()
                                                     ? "sampling weights, with robust errors"
                                                     : "counts of patients, since all are whole");
  }
  TrainingSet set{std::move(selection.points), std::move(selection.outcomes), std::move(predictors), {}, dropped};
  make_designs(selection, settings, learning, set, context);
  return set;
}

}  // namespace prognosa
