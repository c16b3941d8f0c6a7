#include "prognosa/cohort/holdings.h"
#include "prognosa/features/snapshot_table.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/partitions/partitioned_cohort.h"
#include "prognosa/models/training_set.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

Results snapshots(const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  const Cohort cohort = load_cohort(request.reader, request.arguments[0], settings, Need::outcomes, context,
                                    records_needed_by({&settings, 1}));
  const std::vector<Row> patients = all_rows(cohort.size());
  const Terms terms = resolve_terms({cohort, patients, settings, columns_named_by(settings)});
  if (request.reader.holdings().is_partition) require_placed_knots(terms);
  Results results;
  results.tables.push_back(
      snapshot_table(terms, cohort, snapshot_points(cohort, patients, settings.given(option::at).value_or(Times()))));
  return results;
}

}  // namespace

Task snapshots_task() {
  return {.name = "snapshots",
          .arguments = "DATA",
          .summary = "Show what a model would see of each patient at each time",
          .details = "A snapshot at s sees only the records up to s. Its time counts from s. The default --at is 0.",
          .examples = {"snapshots cohort/ --terms \"age + albumin + slope(albumin, 6m)\" --at 0:12m:3m",
                       "snapshots cohort/ --terms . --at visits --out tables/"},
          .option_groups = {{"Terms", {&option::terms, &option::at, &option::max_age}}, cohort_option_group()},
          .run = snapshots};
}

}  // namespace prognosa
