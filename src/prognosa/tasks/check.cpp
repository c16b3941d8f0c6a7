#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/load.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

/// Faults that stop only a model that uses the column or name, and so are no error until then.
void add_latent_problems(const Cohort& cohort, Problems& problems) {
  const SourceTable patients{Table("patients"), cohort.file, cohort.lines};
  if (std::ranges::count(cohort.event, 1.0) == 0) {
    problems.add(Severity::warning, patients, cohort.event_column, "nobody died, so no model can be fitted.");
  }
  for (const Column& column : cohort.covariates.columns) {
    if (cohort.measurements.find(column.name) != nullptr) {
      problems.add(Severity::warning, patients, column.name, "this is also the name of a measurement. Rename one.");
    }
    const bool has_typos = column.is_text && is_mostly_numeric(column);
    const auto is_infinite = [&](Row row) { return std::isinf(column.numbers[row]); };
    problems.add(
        Severity::warning, patients, column.name,
        has_typos ? rows_of_words(column, numbers_in(column)) : rows_where(column.numbers.size(), is_infinite),
        [&](Row row) { return describe_not_a_number(column.text_at(row)) + " Correct it before using the column."; });
  }
  const SourceTable measurements{Table("measurements"), cohort.measurements.file, {}};
  for (const Series& series : cohort.measurements.series) {
    if (series.units.size() < 2) continue;
    problems.add(
        Severity::warning, measurements, "unit",
        fmt::format("'{}' is in several units: {}. Convert them to one.", series.name, join(series.units, ", ")));
  }
}

Results check(const Request& request, const Context& /*context*/) {
  Results results;
  Table& summary = results.tables.emplace_back(Table("summary", {"patients", "deaths", "measurements", "events"}));
  Problems problems;
  try {
    const Cohort cohort = build_cohort(request.reader.read_cohort(request.arguments[0], cohort_hints(request.settings)),
                                       request.settings, Need::outcomes, problems);
    add_latent_problems(cohort, problems);
    summary.add_row({{"patients", cohort.size()},
                     {"deaths", std::ranges::count(cohort.event, 1.0)},
                     {"measurements", cohort.measurements.size()},
                     {"events", cohort.events.size()}});
  } catch (const TableError& error) {
    problems.add(error);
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
  return {.name = "check",
          .arguments = "DATA",
          .summary = "Count what a cohort holds, and list what is wrong with it",
          .details =
              "DATA is a folder with patients.csv, and measurements.csv and events.csv if there are any, or one "
              "file that is the patients table. With warnings alone the exit status is 0.",
          .examples = {"check cohort/", "check patients.csv --time-column os_days --event-column dead"},
          .option_groups = {cohort_option_group()},
          .run = check};
}

}  // namespace prognosa
