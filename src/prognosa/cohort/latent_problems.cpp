#include "prognosa/cohort/latent_problems.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/leaks.h"
#include "prognosa/cohort/units.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

/// Empty if the values seem to be in one unit.
std::string describe_unit_mixture(const std::vector<double>& values) {
  const auto mixture = find_unit_mixture(sorted_known(values));
  if (!mixture) return "";
  return fmt::format(
      "lie in two groups, near {:.3g} and {:.3g}, with {} in the smaller. If those are two units, convert or label "
      "them.",
      mixture->lower, mixture->upper, with_thousands(mixture->rarer));
}

void check_covariates(const Cohort& cohort, const SourceTable& patients, Problems& problems) {
  const LeakFinder leaks(cohort, all_rows(cohort.size()));
  for (const Column& column : cohort.covariates.columns) {
    const auto warn = [&](const std::string& message) {
      problems.add(Severity::warning, patients, column.name, message);
    };
    if (cohort.measurements.find(column.name) != nullptr) warn("this is also the name of a measurement. Rename one.");
    const bool has_typos = column.is_text && is_mostly_numeric(column);
    const auto is_infinite = [&](Row row) { return std::isinf(column.numbers[row]); };
    problems.add(
        Severity::warning, patients, column.name,
        has_typos ? rows_of_words(column, numbers_in(column)) : rows_where(column.numbers.size(), is_infinite),
        [&](Row row) { return describe_not_a_number(column.text_at(row)) + " Correct it before using the column."; });
    if (holds_ids_or_dates(column)) warn("its numbers look like ids or dates. If they are, leave it out of the terms.");
    if (const auto leak = leaks.find(column)) {
      warn(leak->finding + (leak->is_plain
                                ? ", so it holds the outcome, and no model will take it. Leave it out of the terms."
                                : ". Use it only if it was known at the index date."));
    }
    if (const std::string mixture = describe_unit_mixture(column.numbers); !mixture.empty())
      warn("its values " + mixture);
  }
}

void check_units(const Records& measurements, Problems& problems) {
  std::vector<std::string> findings(measurements.series.size());
  parallel_for(findings.size(), [&](std::size_t s) {
    const Series& series = measurements.series[s];
    if (series.units.size() > 1) {
      findings[s] =
          fmt::format("'{}' is in several units: {}. Convert them to one, or give [[mapping.units]] in a study file.",
                      series.name, join(series.units, ", "));
    } else if (const std::string mixture = describe_unit_mixture(series.value); !mixture.empty()) {
      findings[s] = fmt::format("the values of '{}' {}", series.name, mixture);
    }
  });
  for (const std::string& finding : findings) {
    if (!finding.empty()) problems.add(Severity::warning, {Table("measurements"), measurements.file}, "", finding);
  }
}

}  // namespace

void add_latent_problems(const Cohort& cohort, Problems& problems) {
  constexpr std::size_t fewest_to_tell = 10;
  const SourceTable patients{Table("patients"), cohort.file, cohort.lines};
  if (std::ranges::count(cohort.event, 1.0) == 0) {
    problems.add(Severity::warning, patients, cohort.event_column, "nobody died, so no model can be fitted.");
  } else if (cohort.all_died() && cohort.size() >= fewest_to_tell) {
    problems.add(
        Severity::warning, patients, cohort.event_column,
        "everybody died. If they were picked for that, every risk will be too high: add the patients who lived.");
  }
  const std::vector<double> times = sorted_known(cohort.time);
  if (cohort.index_date.empty() && times.size() >= 3 * fewest_to_tell && quantile(times, 0.5) < days_per_month &&
      times.back() < days_per_year) {
    problems.add(Severity::warning, patients, cohort.time_column,
                 "half of the times are under a month, and all under a year. If they are months or years, convert them "
                 "to days.");
  }
  check_covariates(cohort, patients, problems);
  check_units(cohort.measurements, problems);
}

}  // namespace prognosa
