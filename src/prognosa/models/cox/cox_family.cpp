#include "prognosa/models/cox/cox_family.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/models/cox/cox_model.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/regression.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/clustered_variance.h"
#include "prognosa/stats/explained_variation.h"
#include "prognosa/stats/proportional_hazards.h"

namespace prognosa {
namespace {

const Option<std::string> strata_option{
    {"strata", "COLUMN", "", "Give each level of this patients column its own baseline hazard."}, value::text};

TrainingSet training_set(const Training& training, const Times& times, const Context& context) {
  Terms terms = resolve_terms(training, training.settings.given(strata_option));
  if (terms.remove_varying() && !training.shares_terms) {
    refuse("a Cox model's effects are constant, so it cannot take varying(). Write the term alone, or fit landmark.");
  }
  TrainingSet set = make_training_set(training.cohort, std::move(terms),
                                      snapshot_points(training.cohort, training.patients, times), infinity, context);
  const Encoding& encoding = set.predictors.encoding;
  if (const auto variable = encoding.terms().strata_variable()) {
    set.outcomes.stratum = set.design.variables[*variable].codes;
    set.outcomes.strata = encoding.coding(*variable).levels.size();
  }
  return set;
}

Table proportional_hazards_tests(const TrainingSet& set, const PartialLikelihood& fitted, const Maximum& maximum) {
  const std::vector<Row> pooled_order = set.outcomes.strata == 1 ? fitted.sets().row : sorted_order(set.outcomes.time);
  const ProportionalHazardsTest test(fitted, maximum, KaplanMeier(set.outcomes, pooled_order));
  Table table("tests", {"test", "term", "statistic", "df", "p"});
  const auto add = [&](const std::string& term, std::span<const std::size_t> coefficients) {
    const ChiSquaredTest result = test.of(coefficients);
    if (result.df > 0) table.add_row({{"test", "proportional-hazards"}, {"term", term}}, result.cells());
  };
  const Formula& formula = set.predictors.encoding.terms().formula();
  std::vector<std::size_t> all(set.design.columns.size());
  std::iota(all.begin(), all.end(), 0);
  for (std::size_t t = 0; t < formula.terms.size(); ++t) {
    add(formula.label(formula.terms[t]),
        std::ranges::equal_range(all, t, {}, [&](std::size_t j) { return set.design.columns[j].term; }));
  }
  add("GLOBAL", all);
  return table;
}

/// The measures that take the snapshots to be independent.
Cells likelihood_measures(const PartialLikelihood& fitted, const Maximum& maximum) {
  const auto estimated = static_cast<double>(std::ranges::count(maximum.aliased, false));
  return {{"aic", 2 * estimated - 2 * maximum.loglik},
          {"bic", std::log(static_cast<double>(fitted.sets().deaths)) * estimated - 2 * maximum.loglik},
          {"r2_d", cox_r2_d(fitted)}};
}

Fit fit_cox(const Training& training, const Context& context) {
  const Times times = training.settings.given(option::at).value_or(Times());
  const TrainingSet set = training_set(training, times, context);
  std::vector<std::string> names;
  for (const DesignColumn& column : set.design.columns) names.push_back(column.name);
  require_enough_deaths(names.size(), set, context);

  const RiskSets sets(set.outcomes);
  const CoxDesign design(sets, set.design.source());
  PartialLikelihood likelihood(sets, design, training.settings[option::ties]);
  const Maximum maximum = likelihood.maximise();
  require_maximum(maximum, names);
  warn_of_aliased(maximum.aliased, names, context);

  const bool pooled = !times.is_single();
  auto model = std::make_shared<CoxModel>(set.predictors, times);
  model->parameters = {maximum.coefficients,
                       pooled ? clustered_variance(likelihood, maximum.variance, set.points.patient) : maximum.variance,
                       baseline_hazards(likelihood)};
  model->follow_up = longest_follow_up(set.outcomes);

  Fit fit{model};
  Cells summary = set.summary();
  summary.emplace_back("loglik", maximum.loglik);
  fit.results.table("summary").add_row(summary, pooled ? Cells() : likelihood_measures(likelihood, maximum));
  Table& coefficients = fit.results.tables.emplace_back(Table("coefficients", {"term"}));
  for (std::size_t j = 0; j < names.size(); ++j) {
    coefficients.add_row({{"term", names[j]}},
                         hazard_ratio_cells(maximum.coefficients[j], model->parameters.variance(j, j)));
  }
  if (!pooled) fit.results.tables.push_back(proportional_hazards_tests(set, likelihood, maximum));
  return fit;
}

}  // namespace

Family cox_family() {
  return {.name = CoxModel::family_name,
          .summary = "Cox proportional hazards, from the snapshot at time 0 unless --at says otherwise",
          .options = combine({option::of_terms(), {&option::ties, &strata_option}}),
          .static_in_comparisons = true,
          .fit = fit_cox,
          .load = CoxModel::from_json};
}

}  // namespace prognosa
