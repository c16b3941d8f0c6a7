#include "prognosa/models/cox/cox_family.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/models/covariance_table.h"
#include "prognosa/models/cox/cox_model.h"
#include "prognosa/models/hazard_fit.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/partitions/partitioned_cohort.h"
#include "prognosa/models/regression.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/explained_variation.h"
#include "prognosa/stats/proportional_hazards.h"

namespace prognosa {
namespace {

const Option<std::string> strata_option{
    {"strata", "COLUMN", "", "Give each level of this patients column its own baseline hazard."}, value::text};

TrainingSet training_set(const Training& training, const Times& times, const Context& context) {
  Terms terms = resolve_constant_terms(training, training.settings.given(strata_option));
  if (training.partitions != nullptr)
    return training.partitions->training_set(terms, times, training.settings, context);
  TrainingSet set = make_training_set(training, std::move(terms),
                                      snapshot_points(training.cohort, training.patients, times), context);
  const Encoding& encoding = set.predictors.encoding;
  if (const auto variable = encoding.terms().strata_variable()) {
    set.outcomes.stratum = set.designs.front().variables[*variable].codes;
    set.outcomes.strata = encoding.coding(*variable).levels.size();
  }
  return set;
}

Table proportional_hazards_tests(const TrainingSet& set, const ProportionalHazardsTest& test) {
  Table table("tests", {"test", "term", "statistic", "df", "p"});
  const auto add = [&](const std::string& term, std::span<const std::size_t> coefficients) {
    const ChiSquaredTest result = test.of(coefficients);
    if (result.df > 0) table.add_row({{"test", "proportional-hazards"}, {"term", term}}, result.cells());
  };
  const Formula& formula = set.predictors.encoding.terms().formula();
  std::vector<std::size_t> all(set.columns().size());
  std::iota(all.begin(), all.end(), 0);
  for (std::size_t t = 0; t < formula.terms.size(); ++t) {
    add(formula.label(formula.terms[t]),
        std::ranges::equal_range(all, t, {}, [&](std::size_t j) { return set.columns()[j].term; }));
  }
  add("GLOBAL", all);
  return table;
}

Table schoenfeld_table(const TrainingSet& set, const Maximum& maximum, const std::vector<LocalEffects>& spans) {
  Table table("schoenfeld", {"term", "time"});
  for (std::size_t j = 0; j < set.columns().size(); ++j) {
    for (std::size_t s = 0; s < spans.size() && !maximum.aliased[j]; ++s) {
      const double margin = z95 * std::sqrt(spans[s].variance[j]);
      const double estimate = spans[s].estimate[j];
      table.add_row({{"term", set.columns()[j].name},
                     {"time", spans[s].time},
                     {"estimate", estimate},
                     {"lower", estimate - margin},
                     {"upper", estimate + margin},
                     {"constant", maximum.coefficients[j]}});
    }
  }
  return table;
}

/// What needs a plain maximum of the likelihood over independent snapshots.
struct Diagnostics {
  Cells measures;
  std::vector<Table> tables;
};

Diagnostics diagnose(const TrainingSet& set, const PartialLikelihood& fitted, const Maximum& maximum) {
  const auto estimated = static_cast<std::size_t>(std::ranges::count(maximum.aliased, false));
  Diagnostics diagnostics{information_criteria(maximum.loglik, estimated, fitted.sets().deaths)};
  const bool is_plain = fitted.sets().weight.empty();
  if (is_plain) diagnostics.measures.emplace_back("r2_d", cox_r2_d(fitted));
  const KaplanMeier pooled(set.outcomes,
                           is_plain && set.outcomes.strata == 1 ? fitted.sets().row : sorted_order(set.outcomes.time));
  diagnostics.tables = {proportional_hazards_tests(set, ProportionalHazardsTest(fitted, maximum, pooled)),
                        schoenfeld_table(set, maximum, schoenfeld_means(fitted, maximum, pooled))};
  return diagnostics;
}

Results cox_tables(const TrainingSet& set, const HazardFit& fit, Diagnostics diagnostics) {
  Results results;
  Cells summary = set.summary();
  summary.emplace_back("loglik", fit.estimates.loglik);
  if (!fit.path.points.empty()) summary.emplace_back("lambda", fit.path.lambda);
  results.table("summary").add_row(summary, diagnostics.measures);
  Table& coefficients = results.tables.emplace_back(Table("coefficients", {"term"}));
  for (std::size_t j = 0; j < set.columns().size(); ++j) {
    coefficients.add_row({{"term", set.columns()[j].name}}, hazard_ratio_cells(fit.estimates.coefficient(j)));
  }
  std::ranges::move(diagnostics.tables, std::back_inserter(results.tables));
  add_path(fit.path, {}, results);
  return results;
}

Fit fit_cox(const Training& training, const Context& context) {
  const Times times = training.settings.given(option::at).value_or(Times());
  const TrainingSet set = training_set(training, times, context);
  const HazardMethod method(training, set, !times.is_single(), context);
  const std::vector<std::string> names = set.predictors.encoding.column_names();
  if (!method.penalty) require_enough_deaths(names.size(), set, context);

  const RiskSets sets(set.outcomes);
  Diagnostics diagnostics;
  const auto make_design = [&](const Design& design) { return CoxDesign(sets, design.source()); };
  const auto inspect = [&](const PartialLikelihood& fitted, const Maximum& maximum) {
    if (training.with_results && !method.robust) diagnostics = diagnose(set, fitted, maximum);
  };
  const HazardFit fit = set.partitioned ? fit_partitioned_hazards(set, sets, Expansion::identity(names.size()), method)
                                        : fit_hazards(set, sets, make_design, method, context, inspect);
  if (set.partitioned && !method.robust)
    diagnostics.measures = information_criteria(fit.estimates.loglik, fit.estimates.estimated(),
                                                static_cast<std::size_t>(fit.estimates.deaths));
  require_maximum(fit.estimates, names);
  warn_of_aliased(fit.estimates.aliased, names, context);

  auto model = std::make_shared<CoxModel>(set.predictors, times);
  model->parameters = fit.parameters();
  model->follow_up = longest_follow_up(set.outcomes);
  if (!training.with_results) return {model};
  return {.model = model,
          .results = cox_tables(set, fit, std::move(diagnostics)),
          .covariances = {covariance_of(fit.estimates, names)}};
}

}  // namespace

Family cox_family() {
  return {.name = CoxModel::family_name,
          .summary = "Cox proportional hazards, from the snapshot at time 0 unless --at says otherwise",
          .options = combine({option::of_terms(), HazardMethod::options(), {&strata_option}}),
          .static_in_comparisons = true,
          .fit = fit_cox,
          .load = CoxModel::from_json,
          .fits_partitions = true};
}

}  // namespace prognosa
