#include <filesystem>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/load.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/models/model_file.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/stats/bootstrap.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<std::string> output_option{{"output", "FILE", "", "Save the model.", 'o'}, value::text};

const Option<std::int64_t> r2_bootstrap_option{
    {"r2-bootstrap", "B", "", "Give r2_d an interval, by fitting this many resamples of the patients."},
    value::whole_number(39, 100'000)};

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

/// A slip in `-o` must not cost anybody their data.
void require_replaceable(const std::string& path) {
  if (std::filesystem::is_regular_file(path) && std::filesystem::file_size(path) > 0 && !is_fitted_model_file(path)) {
    refuse("{} exists and is not a fitted model, so it is left as it is. Give -o another name.", path);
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
  const Training training{cohort, patients, settings, columns_named_by(settings)};
  Fit fitted = family.fit(training, context);
  Results& results = fitted.results;
  if (const auto resamples = settings.given(r2_bootstrap_option))
    add_r2_interval(family, training, static_cast<std::size_t>(*resamples), results, context);
  if (output) {
    const auto where = settings.given(option::where);
    const Provenance provenance{settings.only(family.options), where, cohort.file_digest,
                                where ? cohort.digest(patients) : cohort.file_digest};
    results.files.push_back({*output, model_file_text({fitted.model, provenance})});
    results.remarks.push_back("Model: " + *output);
  }
  add_report(settings,
             {fmt::format("A {} model of near-term survival", family.name), {{"Model", describe_model(*fitted.model)}}},
             results);
  return std::move(results);
}

}  // namespace

Task fit_task() {
  std::vector<OptionGroup> groups = model_option_groups();
  groups.push_back(cohort_option_group(Weights::allowed));
  groups.push_back({"Output", {&output_option, &option::report, &r2_bootstrap_option}});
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
