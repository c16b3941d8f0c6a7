#include "prognosa/base/text.h"
#include "prognosa/models/registry.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::vector<std::string>> models_option{
    {"models", "NAMES", "",
     "The kinds of model to compare. By default all that the deaths can support, and their ensemble."},
    [](std::string_view text) { return value::list(fold_case(text)); }};

Results compare(const Request& request, const Context& context) {
  Study study{.data = request.arguments[0], .settings = request.settings};
  for (const std::string& name : request.settings.given(models_option).value_or(std::vector<std::string>()))
    study.models.push_back({name, &find_family(name), {}});
  return run_study(study, request.reader, context);
}

}  // namespace

Task compare_task() {
  std::vector<OptionGroup> groups = study_option_groups();
  groups.front().options.insert(groups.front().options.begin(), &models_option);
  return {
      .name = "compare",
      .arguments = "DATA",
      .summary = "Fit several kinds of model, and judge them on patients that they did not see",
      .details =
          "With no option it chooses the terms, times, horizons and models from the data, and says what it chose. cox "
          "and royston-parmar are fitted at time 0, and models that update at --at. All are judged at --at, which "
          "defaults to the "
          "times that they were fitted at.\n\n" +
          describe_families(),
      .examples =
          {"compare cohort/ --report report.html",
           "compare cohort/ --terms \"age + albumin + ecog\" --at 0:12m:1m --horizons 1m,3m,6m --report report.html",
           "compare cohort/ --models cox,royston-parmar --terms . --horizons 1y --folds 10 --repeats 20"},
      .option_groups = std::move(groups),
      .highlights = study_highlights(),
      .run = compare};
}

}  // namespace prognosa
