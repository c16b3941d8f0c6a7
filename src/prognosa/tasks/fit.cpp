

#include "prognosa/cohort/holdings.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/score_tables.h"
#include "prognosa/evaluation/study_tables.h"
#include "prognosa/evaluation/tuner.h"
#include "prognosa/models/covariance_table.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/stats/bootstrap.h"
#include "prognosa/tasks/cluster.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/saving.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::int64_t> r2_bootstrap_option{
    {"r2-bootstrap", "B", "", "Give r2_d an interval, by fitting this many resamples of the patients."},
    value::whole_number(39, 100'000)};

const Option<bool> covariance_option{
    {"covariance", "", "false", "Give the covariances of a regression's coefficients too."}, value::flag};

double r2_of(const Results& results) {
  const Column* column = results.at("summary").find("r2_d");
  return column == nullptr ? missing : column->numbers.front();
}

void add_r2_interval(const Family& family, const Training& training, std::size_t resamples, Results& results,
                     const Context& context) {
  if (is_missing(r2_of(results))) refuse("--r2-bootstrap: this fit has no r2_d. Take the option out.");
  std::vector<double> replicates(resamples, missing);
  for_each_resample(
      training.cohort, resamples, "Resampling", context,
      [&](const Cohort& resample, std::size_t b, const Context& quiet) {
        replicates[b] = r2_of(
            family.fit({resample, all_rows(resample.size()), training.settings, training.set_aside}, quiet).results);
      });
  const BootstrapInterval interval = percentile_interval(std::move(replicates));
  results.table("summary").columns.push_back(number_column("r2_d_lower", {interval.lower}));
  results.table("summary").columns.push_back(number_column("r2_d_upper", {interval.upper}));
}

/// Their AUC and ROC curves. Calibration is left to `evaluate`, since these are not the saved model.
void judge_held_out(const Fit& fit, const Cohort& cohort, const Settings& settings, Results& results,
                    const Context& context) {
  const ModelTraits traits = fit.model->traits();
  const TestSet test(cohort, fit.held_out.points, traits.fitted_at, traits.horizons);
  std::vector<Predictions> predictions;
  for (const auto& [name, model] : fit.held_out.models) {
    Predictions& added =
        predictions.emplace_back(predictions_of(model, name, test, {Purpose::validating, false}, context));
    added.validation = fit.held_out.validation;
    added.is_score = true;
  }
  const ScoringPlan plan =
      ScoringPlan::from(settings.over({{"metrics", "auc"}, {"roc", "true"}, {"bootstrap", "200"}}), context);
  add_score_tables(score(test, predictions, plan, context), predictions, plan, results);
}

const OptionList of_held_out{&option::by, &option::bootstrap};

Results fit(const Request& request, const Context& context) {
  const Family& family = find_family(request.arguments[0]);
  request.settings.only(combine({family_options(), of_held_out}))
      .check(combine({family.options, family.finds_terms ? of_held_out : OptionList()}), family.name);
  const Settings settings = with_trials_folder(request.settings, request.settings);
  if (!family.finds_terms) settings.text(option::terms);
  require_replaceable_output(settings);

  if (request.reader.holdings().partitions != nullptr) {
    PartitionedFit fitted = fit_to_partitions(family, request, context);
    if (settings[covariance_option]) fitted.results.tables.push_back(covariance_table(fitted.covariances));
    save_model([&] { return fitted.text; }, request, fitted.results);
    return std::move(fitted.results);
  }

  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::outcomes, context,
                                    family.finds_terms ? RecordsNeeded() : records_needed_by({&settings, 1}));
  const std::vector<Row> patients = all_rows(cohort.size());
  const Training training{cohort, patients, settings, columns_named_by(settings)};
  Fit fitted = fit_tuned(family, training, context);
  Results& results = fitted.results;
  if (const auto resamples = settings.given(r2_bootstrap_option))
    add_r2_interval(family, training, static_cast<std::size_t>(*resamples), results, context);
  if (!fitted.held_out.models.empty()) judge_held_out(fitted, cohort, settings, results, context);
  if (settings[covariance_option]) results.tables.push_back(covariance_table(fitted.covariances));
  save_model(
      [&] { return saved_model_text(fitted.model, options_to_keep(family, fitted, settings), settings, cohort); },
      request, results);
  if (settings.has(option::report)) add_term_support(*fitted.model, {"", cohort, patients}, results);
  add_report(settings,
             {fmt::format("A {} model of near-term survival", family.name), {{"Model", describe_model(*fitted.model)}}},
             results);
  return std::move(results);
}

}  // namespace

Task fit_task() {
  std::vector<OptionGroup> groups = model_option_groups();
  groups.push_back({"For judging a panel, where --bootstrap defaults to 200", of_held_out});
  groups.push_back(cohort_option_group(Weights::allowed));
  groups.push_back(
      {"Output", {&option::output, &option::report, &option::min_count, &r2_bootstrap_option, &covariance_option}});
  return {
      .name = "fit",
      .arguments = "MODEL DATA",
      .summary = "Fit a model to a cohort",
      .details =
          "The default --at is 0, except that landmark picks a grid from the data, and panel takes the visits.\n\n" +
          describe_families(),
      .examples = {"fit cox cohort/ --terms \"age + sex + log(bili)\" -o static.model",
                   "fit landmark cohort/ --terms \"age + varying(albumin)\" --at 0:12m:1m -o dynamic.model",
                   "fit panel cohort/ --horizons 1m:6m:1m -o panel.model --report panel.html"},
      .option_groups = std::move(groups),
      .run = fit};
}

}  // namespace prognosa
