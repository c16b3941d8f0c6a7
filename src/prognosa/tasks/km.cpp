#include "prognosa/base/duration.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/survival_tables.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::string> by_option{{"by", "COLUMN", "", "A curve for each level of this patients column."},
                                    value::text};
const Option<std::vector<double>> times_option{
    {"times", "TIMES", "", "Where to give survival. By default, at each death."}, parse_durations};

Results km(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  const Cohort cohort =
      load_cohort(request.reader, request.arguments[0], settings, Need::outcomes, context, RecordsNeeded::none());
  Results results = survival_tables(
      cohort, {settings.given(by_option), settings.given(times_option), settings.given(option::restricted_mean)},
      context);
  add_report(settings,
             {"Survival", {{"Curves", "Kaplan-Meier, with 95% intervals from Greenwood's formula on the log scale."}}},
             results);
  return results;
}

}  // namespace

Task km_task() {
  return {.name = "km",
          .arguments = "DATA",
          .summary = "Kaplan-Meier curves, medians, restricted means and the log-rank test",
          .details =
              "The report has the curves with their numbers at risk, and the plots that show which scale of a "
              "Royston-Parmar model fits.",
          .examples = {"km cohort/ --times 1m,3m,6m,1y", "km cohort/ --by stage --restricted-mean 1y --report km.html"},
          .option_groups = {{"Curves", {&by_option, &times_option, &option::restricted_mean}},
                            cohort_option_group(),
                            {"Output", {&option::report, &option::min_count}}},
          .run = km};
}

}  // namespace prognosa
