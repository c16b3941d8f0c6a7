#include <filesystem>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/load.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::string> output_option{{"output", "FILE", "", "Save the model.", 'o'}, value::text};

/// A slip in `-o` must not cost anybody their data.
void require_replaceable(const std::string& path) {
  if (std::filesystem::is_regular_file(path) && std::filesystem::file_size(path) > 0 && !is_model_file(path)) {
    refuse("{} exists and is not a model, so it is left as it is. Give -o another name.", path);
  }
}

Results fit(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  const Family& family = find_family(request.arguments[0]);
  settings.only(family_options()).check(family.options, family.name);
  settings.text(option::terms);
  const auto output = settings.given(output_option);
  if (output) require_replaceable(*output);

  const Cohort cohort = load_cohort(request.reader, request.arguments[1], settings, Need::outcomes, context);
  const std::vector<Row> patients = all_rows(cohort.size());
  Fit fitted = family.fit({cohort, patients, settings, columns_named_by(settings)}, context);
  Results& results = fitted.results;
  if (output) {
    const auto where = settings.given(option::where);
    const Provenance provenance{settings.only(family.options), where, cohort.file_digest,
                                where ? cohort.digest(patients) : cohort.file_digest};
    results.files.push_back({*output, model_file_text({fitted.model, provenance})});
    results.remarks.push_back("Model: " + *output);
  }
  add_report(settings,
             {fmt::format("A {} model of near-term survival", family.name),
              {{"Terms", fitted.model->terms()}, {"Fitted at", fitted.model->traits().fitted_at.text()}}},
             results);
  return std::move(results);
}

}  // namespace

Task fit_task() {
  std::vector<OptionGroup> groups = model_option_groups();
  groups.push_back(cohort_option_group());
  groups.push_back({"Output", {&output_option, &option::report}});
  return {
      .name = "fit",
      .arguments = "MODEL DATA",
      .summary = "Fit a model to a cohort",
      .details = "The default --at is 0, except that landmark picks a grid from the data.\n\n" + describe_families(),
      .examples = {"fit cox cohort/ --terms \"age + sex + log(bili)\" -o static.model",
                   "fit landmark cohort/ --terms \"age + varying(albumin)\" --at 0:12m:1m -o dynamic.model"},
      .option_groups = std::move(groups),
      .run = fit};
}

}  // namespace prognosa
