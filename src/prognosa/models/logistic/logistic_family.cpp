#include "prognosa/models/logistic/logistic_family.h"

#include <algorithm>
#include <cmath>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/models/binary_training.h"
#include "prognosa/models/covariance_table.h"
#include "prognosa/models/logistic/logistic_model.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/penalty.h"
#include "prognosa/models/regression.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/clustered_variance.h"
#include "prognosa/stats/partitioned_fits.h"
#include "prognosa/stats/penalised_problems.h"

namespace prognosa {
namespace {

/// What one equation predicts.
struct Target {
  double horizon = missing;
  BinaryOutcomes outcomes;
  bool robust = false;  ///< Rows are not independent counts, so errors are clustered by patient.
};

std::vector<Target> targets_of(const LogisticModel& model, const TrainingSet& set) {
  const Outcomes& outcomes = set.outcomes;
  std::vector<Target> targets;
  for (const double horizon : model.targets()) {
    Target& target = targets.emplace_back(horizon, binary_outcomes(outcomes, horizon));
    target.robust = !model.fitted_at.is_single() || outcomes.has_sampling_weights();
    for (Row row = 0; row < outcomes.size(); ++row)
      target.robust |= target.outcomes.weight[row] != outcomes.weight_of(row);
  }
  return targets;
}

Estimates fit_plain(const Matrix& x, const Target& target, const TrainingSet& set, bool with_variance) {
  LogisticLikelihood likelihood(x, target.outcomes);
  Estimates estimates{likelihood.maximise(), {}, 1, static_cast<double>(x.rows())};
  if (!with_variance) estimates.variance = {};
  if (with_variance && target.robust && estimates.stop == Stop::converged) {
    estimates.variance = sandwich_variance(estimates.variance, likelihood.cluster_scores(set.points.patient));
  }
  return estimates;
}

/// One for each target, pooled over the imputations. A penalty is chosen on the first.
std::vector<PenalisedFit> fit_targets(std::span<const Target> targets, const TrainingSet& set,
                                      const std::optional<Penalty>& penalty, bool with_variance,
                                      const Context& context) {
  std::vector<PenalisedFit> fits(targets.size());
  std::vector<std::vector<Estimates>> estimates(targets.size());
  for (std::size_t t = 0; t < targets.size() && set.partitioned; ++t)
    estimates[t] = {
        fit_partitioned_logistic(*set.partitioned, targets[t].outcomes, set.outcomes.weight, targets[t].robust)};
  for (const Design& design : set.designs) {
    const Matrix x = with_intercept(design.matrix());
    parallel_in_order(targets.size(), context, [&](std::size_t t, const Context& own) {
      if (!penalty) {
        estimates[t].push_back(fit_plain(x, targets[t], set, with_variance));
        return;
      }
      const bool is_first = estimates[t].empty();
      PenalisedFit fit = penalty->fit(logistic_problem(x, targets[t].outcomes),
                                      is_first ? std::nullopt : std::optional(fits[t].path.lambda), own);
      if (is_first) fits[t].path = std::move(fit.path);
      estimates[t].push_back(std::move(fit.estimates));
    });
  }
  for (std::size_t t = 0; t < targets.size(); ++t) fits[t].estimates = pool(estimates[t]);
  return fits;
}

void add_tables(const LogisticModel& model, const TrainingSet& set, const Target& target, const PenalisedFit& fit,
                Results& results) {
  const Cells key{{"horizon", target.horizon}};
  Cells summary = set.summary(is_missing(target.horizon) ? infinity : target.horizon);
  summary.emplace_back("loglik", fit.estimates.loglik);
  if (!fit.path.points.empty()) summary.emplace_back("lambda", fit.path.lambda);
  if (fit.path.points.empty() && !target.robust) {
    std::ranges::copy(information_criteria(fit.estimates.loglik, fit.estimates.estimated(), set.snapshots()),
                      std::back_inserter(summary));
  }
  results.table("summary").add_row(key, summary);
  Table& coefficients = results.table("coefficients");
  coefficients.add_row({key[0], {"term", "(intercept)"}},
                       wald_cells(fit.estimates.contrast(model.intercept_weights())));
  for (std::size_t j = 0; j < set.columns().size(); ++j) {
    coefficients.add_row({key[0], {"term", set.columns()[j].name}}, odds_ratio_cells(fit.estimates.coefficient(j + 1)));
  }
  add_path(fit.path, key, results);
}

/// With the intercept as `coefficients` gives it.
Covariance logistic_covariance(const LogisticModel& model, const Estimates& estimates, std::vector<std::string> names,
                               double horizon) {
  Covariance covariance = covariance_of(estimates, std::move(names));
  covariance.key = {{"horizon", horizon}};
  const std::vector<double> weights = model.intercept_weights();
  for (std::size_t j = 1; j < weights.size() && !is_missing(covariance.values(0, 0)); ++j) {
    if (!estimates.aliased[j])
      covariance.values(0, j) = covariance.values(j, 0) = dot(weights, estimates.variance.row(j));
  }
  covariance.values(0, 0) = estimates.contrast(weights).variance;
  return covariance;
}

Fit fit_logistic(const Training& training, const Context& context) {
  const BinaryTraining binary(training, Learning::regression, context);
  const TrainingSet& set = binary.set;
  const auto model = binary.start_model<LogisticModel>();
  const std::vector<Target> targets = targets_of(*model, set);
  const std::optional<Penalty> penalty = Penalty::of(training, set, context);
  std::vector<std::string> names = set.predictors.encoding.column_names();
  if (!penalty) require_enough_deaths(names.size(), set, context, targets.front().horizon);
  names.insert(names.begin(), "(intercept)");

  const std::vector<PenalisedFit> fits = fit_targets(targets, set, penalty, training.with_results, context);
  Fit fitted{model};
  for (std::size_t t = 0; t < targets.size(); ++t) {
    require_maximum(fits[t].estimates, names,
                    model->horizons.empty() ? " A --penalty gives a finite fit."
                                            : fmt::format(" This is at the horizon {}. A --penalty gives a finite fit.",
                                                          format_duration(targets[t].horizon)));
    model->equations.push_back({fits[t].estimates.coefficients, fits[t].estimates.variance});
    if (!training.with_results) continue;
    add_tables(*model, set, targets[t], fits[t], fitted.results);
    fitted.covariances.push_back(logistic_covariance(*model, fits[t].estimates, names, targets[t].horizon));
  }
  warn_of_aliased(fits.back().estimates.aliased, names, context);
  return fitted;
}

}  // namespace

Family logistic_family() {
  OptionList options = combine({option::of_terms(), {&option::horizons, &option::outcome}, Penalty::options()});
  std::erase(options, &option::window);
  return {.name = LogisticModel::family_name,
          .summary = "logistic regression of death within each of --horizons, or of the column --outcome",
          .options = std::move(options),
          .static_in_comparisons = false,
          .fit = fit_logistic,
          .load = LogisticModel::from_json,
          .fits_partitions = true};
}

}  // namespace prognosa
