#include "prognosa/models/weibull/weibull_family.h"

#include "prognosa/models/covariance_table.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/regression.h"
#include "prognosa/models/weibull/weibull_likelihood.h"
#include "prognosa/models/weibull/weibull_model.h"

namespace prognosa {
namespace {

Results weibull_tables(const TrainingSet& set, const Estimates& estimates) {
  Results results;
  results.table("summary").add_row(set.summary(), {{"loglik", estimates.loglik}, {"shape", estimates.coefficients[1]}});
  for (std::size_t j = 0; j < set.columns().size(); ++j)
    results.table("coefficients")
        .add_row({{"term", set.columns()[j].name}}, hazard_ratio_cells(estimates.coefficient(j + 2)));
  return results;
}

Fit fit_weibull(const Training& training, const Context& context) {
  if (!training.cohort.weight.empty() || !training.cohort.entry.empty())
    refuse("weibull takes no weights or late entry. Fit royston-parmar with --scale hazard --knots 0.");
  const Times at_index;
  const TrainingSet set = make_training_set(training, resolve_constant_terms(training),
                                            snapshot_points(training.cohort, training.patients, at_index), context);
  std::vector<std::string> names = set.predictors.encoding.column_names();
  require_enough_deaths(names.size(), set, context);
  const Estimates estimates{WeibullLikelihood(set.designs.front().matrix(), set.outcomes).maximise()};
  const Covariance covariance = covariance_of(estimates, names);
  names.insert(names.begin(), {"(intercept)", "(shape)"});
  require_maximum(estimates, names);
  warn_of_aliased(estimates.aliased, names, context);

  auto model = std::make_shared<WeibullModel>(set.predictors, at_index);
  model->coefficients = estimates.coefficients;
  model->variance = estimates.variance;
  model->follow_up = std::ranges::max(set.outcomes.time);
  return {.model = model, .results = weibull_tables(set, estimates), .covariances = {covariance}};
}

}  // namespace

Family weibull_family() {
  return {.name = WeibullModel::family_name,
          .summary = "Weibull regression, from the complete snapshots at time 0",
          .options = {&option::terms, &option::max_age},
          .static_in_comparisons = true,
          .fit = fit_weibull,
          .load = WeibullModel::from_json,
          .fewest_deaths = only_by_name};
}

}  // namespace prognosa
