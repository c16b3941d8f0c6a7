#include "prognosa/cohort/load.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/risks.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

Results predict(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  const std::vector<double> horizons = settings[option::horizons];
  const SavedModel saved = read_model_file(request.arguments[0]);
  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::covariates_only, context);
  const ModelTraits traits = saved.model->traits();
  const Times times =
      settings.given(option::at).value_or(traits.updates() ? Times{Times::Kind::last, {}} : traits.fitted_at);
  const Points points = requested_points(cohort, all_rows(cohort.size()), times);
  if (const std::size_t absent = cohort.size() - points.distinct_patients(); absent > 0) {
    context.warn("{} of the patients have no visit from time 0 on, and so no row.", absent);
  }
  Results results;
  results.tables.push_back(predictions_table(*saved.model, cohort, points, horizons, context));
  return results;
}

}  // namespace

Task predict_task() {
  return {.name = "predict",
          .arguments = "FILE DATA",
          .summary = "Give each patient's risk of death within each horizon",
          .details =
              "A model that updates predicts at each patient's latest record (--at last), and a static one at its own "
              "time. "
              "Where there is no honest risk, the note says why.",
          .examples = {"predict dynamic.model today/ --horizons 1m,3m,6m",
                       "predict dynamic.model cohort/ --horizons 3m --at visits --out risks/"},
          .option_groups = {{"Times", {&option::horizons, &option::at}}, cohort_option_group()},
          .run = predict};
}

}  // namespace prognosa
