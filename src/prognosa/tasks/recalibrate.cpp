#include "prognosa/models/recalibrated/recalibrate.h"

#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/score_tables.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/saving.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<bool> slope_option{
    {"slope", "", "false", "Fit a slope too, for risks that are too extreme or too alike. A score always gets one."},
    value::flag};
const Option<bool> all_followed_option{
    {"all-followed", "", "false",
     "Confirm that a cohort in which everybody died was followed to death, and not picked for it."},
    value::flag};

Results recalibrate_model(const Request& request, const Context& context) {
  const Settings settings =
      request.settings.over({{"metrics", "oe_ratio,calibration_slope,ici,brier"}, {"bootstrap", "200"}});
  require_replaceable_output(settings);
  const std::shared_ptr<const Model> base = load_model(request.reader, request.arguments[0]).model;
  const ModelTraits traits = base->traits();

  auto model = std::make_shared<RecalibratedModel>(base, settings.given(option::at).value_or(traits.fitted_at),
                                                   horizons_for(base.get(), settings));
  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::outcomes, context);
  if (cohort.all_died() && !settings[all_followed_option]) {
    refuse(
        "everybody in {} died, and decedents alone cannot give a risk for the living. Add the patients who lived or, "
        "if all were followed to death, give --all-followed.",
        cohort.file);
  }
  Results results{
      .tables = {recalibrate(*model, cohort, settings[slope_option] || traits.output == Output::score, context)}};

  const TestSet test(cohort, all_rows(cohort.size()), model->fitted_at, model->horizons);
  std::vector predictions{predictions_of(base, "before", test, {Purpose::predicting}, {}),
                          predictions_of(model, "after", test, {Purpose::predicting}, {})};
  predictions[0].validation = "not known";
  predictions[1].validation = "apparent";
  if (predictions[0].is_score &&
      std::ranges::none_of(predictions[0].risk, [](double score) { return score <= 0 || score >= 1; })) {
    predictions[0].is_score = false;
    context.note("'before' shows how the scores would do if they were taken for risks.");
  }
  const ScoringPlan plan = ScoringPlan::from(settings, context);
  add_score_tables(score(test, predictions, plan, context), predictions, plan, results);
  save_model(
      [&] {
        return saved_model_text(model, settings.only({&option::horizons, &option::at, &slope_option}), settings,
                                cohort);
      },
      request, results);
  ReportHeading heading{"Recalibration on local patients", {{"Model", describe_model(*base)}}};
  describe_evaluation(plan, context.seed, heading);
  add_report(settings, heading, results);
  return results;
}

}  // namespace

Task recalibrate_task() {
  return {
      .name = "recalibrate",
      .arguments = "FILE DATA",
      .summary = "Correct any model's risks on local patients",
      .details =
          "A model of whole curves gets a new baseline up to the last of --horizons, and any other a new intercept at "
          "each. "
          "The defaults of --horizons and --at are the model's own, if it has any. --metrics defaults to those of "
          "calibration, and "
          "--bootstrap to 200.",
      .examples = {"recalibrate sap cohort/ -o local.model",
                   "recalibrate theirs.model cohort/ --horizons 1m,3m,6m --slope -o local.model --report local.html"},
      .option_groups = {{"Recalibration",
                         {&option::horizons, &option::at, &slope_option, &all_followed_option, &option::metrics,
                          &option::bootstrap}},
                        cohort_option_group(),
                        {"Output", {&option::output, &option::report, &option::min_count}}},
      .highlights = {"corrections", "averages|metrics"},
      .run = recalibrate_model};
}

}  // namespace prognosa
