#include "prognosa/cohort/latent_problems.h"
#include "prognosa/evaluation/cohort_tables.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

Results check(const Request& request, const Context& context) {
  Results results;
  Problems problems;
  const Cohort cohort =
      inspect_cohort(request.reader, request.arguments[0], request.settings, Need::outcomes, {}, problems, context);
  if (cohort.size() == 0) {
    results.tables = {Table("summary", {"patients", "deaths", "measurements", "events"})};
  } else {
    add_latent_problems(cohort, problems);
    results.tables = {cohort_summary(cohort), flow_table(cohort), covariate_table(cohort),
                      record_table("measurement_summary", cohort.measurements, cohort.size()),
                      record_table("event_summary", cohort.events, cohort.size())};
  }
  results.tables.push_back(problems.table());
  if (results.tables.back().rows() == 0) results.remarks.emplace_back("No problems found.");
  try {
    problems.report({});
  } catch (const InputError& first) {
    results.refusal =
        fmt::format("the cohort has {}. The first is: {}", count_of(problems.errors(), "error"), first.what());
  }
  return results;
}

}  // namespace

Task check_task() {
  return {
      .name = "check",
      .arguments = "DATA",
      .summary = "Describe a cohort, and list what is wrong with it. Run this first",
      .details =
          "DATA is a folder with patients.csv, and measurements.csv and events.csv if there are any; a workbook; one "
          "file that is the patients table; an OMOP or MEDS folder; or a study file. With warnings alone the exit "
          "status is 0.",
      .examples = {"check cohort/", "check patients.csv --time-column os_days --event-column dead",
                   "check omop/ --index-cohort 12", "check study.toml"},
      .option_groups = {cohort_option_group()},
      .run = check};
}

}  // namespace prognosa
