#include "prognosa/deployment/monitor.h"

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/explanation/profiling.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"
#include "prognosa/tasks/worklist.h"

namespace prognosa {
namespace {

const Option<CalendarPeriod> period_option{
    {"period", "month|quarter|year", "quarter", "The spans of the calendar that are compared with training."},
    value::choice<CalendarPeriod>({"month", "quarter", "year"})};
const Option<double> since_option{{"since", "DATE", "", "Raise no alarm for the periods before that of this date."},
                                  parse_date};
const Option<double> shift_option{
    {"least-shift", "INDEX", "0.1", "The population stability index that is worth an alarm."}, value::number(0, 100)};
const Option<std::string> reference_option{
    {"reference", "DATA", "", "Compare with this cohort, and not with the model's training patients."}, value::text};

Results monitor(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  SavedModel saved = load_model(request.reader, request.arguments[0]);
  const ModelTraits traits = saved.model->traits();
  if (!traits.outcome.empty())
    refuse("{} predicts {}, and monitor is for models of death.", request.arguments[0], traits.outcome);
  const auto reference = settings.given(reference_option);
  if (reference) {
    const Cohort usual = load_other_cohort(request.reader, *reference, settings, Need::covariates_only, context);
    saved.profile = profile_of(saved.model, usual, all_rows(usual.size()));
  }
  if (saved.profile.times.empty())
    refuse("{} tells of too few patients to compare with. Give a cohort of 40 or more to --reference.",
           reference.value_or(request.arguments[0]));
  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::covariates_only, context);
  require_index_dates(cohort);
  if (const auto undated = static_cast<std::size_t>(std::ranges::count_if(cohort.index_date, is_missing)); undated > 0)
    context.warn("no index date: {} left out.", count_of(undated, "patient"));

  const MonitorPlan plan{settings[period_option],
                         settings.given(option::horizons).value_or(std::vector{saved.profile.horizon}),
                         settings.given(since_option).value_or(missing), settings[shift_option]};
  Results results = monitor_model(saved.model, saved.profile, cohort, plan, context);
  if (results.at("performance").rows() == 0) context.note("too few outcomes are known yet for calibration and AUC.");

  add_report(
      settings,
      {"A watch on drift",
       {{"Model", describe_model(*saved.model)},
        {"Compared with", reference ? "The reference cohort." : "The model's training patients."},
        {"Predictions", fmt::format("Within {}.", spell_duration(saved.profile.horizon))},
        {"Alarms", "A change must be both large and beyond chance, by Bonferroni's rule at 1% over all the checks."}}},
      results);
  return results;
}

}  // namespace

Task monitor_task() {
  return {.name = "monitor",
          .arguments = "FILE DATA",
          .summary = "Watch a model's inputs, risks and accuracy for drift, by calendar period",
          .details = "The cohort needs a column index_date. The command's exit status is 3 if there is any alarm.",
          .examples = {"monitor dynamic.model today/ --report drift.html",
                       "monitor dynamic.model today/ --period month --since 2026-10-01"},
          .option_groups = {{"Checks",
                             {&period_option, &since_option, &option::horizons, &shift_option, &reference_option}},
                            cohort_option_group(),
                            {"Output", {&option::report, &option::min_count}}},
          .highlights = {"alarms", "performance"},
          .run = monitor};
}

}  // namespace prognosa
