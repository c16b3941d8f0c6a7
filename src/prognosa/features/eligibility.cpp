#include "prognosa/features/eligibility.h"

#include <algorithm>

#include "prognosa/cohort/flow.h"
#include "prognosa/cohort/patients_table.h"
#include "prognosa/features/terms.h"

namespace prognosa {
namespace {

/// 1, 0 or missing for each patient.
std::vector<double> verdicts_of(const EligibilityRule& rule, const Cohort& cohort) {
  std::vector<double> verdicts(cohort.size(), 1);
  if (!rule.condition.empty()) {
    const Terms terms =
        Terms::resolve({.formula = fmt::format("I({})", parse_expression(rule.condition).source)}, cohort);
    const Frame frame = terms.read(cohort, requested_points(cohort, all_rows(cohort.size()), {}));
    verdicts = frame.variables.front().front()->numbers;
    std::ranges::replace(verdicts, infinity, missing);
    const auto is_verdict = [](double value) { return value == 0 || value == 1 || is_missing(value); };
    if (frame.variables.size() > 1 || verdicts.empty() || !std::ranges::all_of(verdicts, is_verdict))
      refuse("it is not true or false for each patient. Write one comparison, such as age >= 18.");
  }
  if (rule.from == -infinity && rule.until == infinity) return verdicts;
  if (cohort.index_date.empty()) refuse("from and until need a column index_date in {}. Add it.", cohort.file);
  for (std::size_t patient = 0; patient < verdicts.size(); ++patient) {
    const double date = cohort.index_date[patient];
    if (is_missing(date) && verdicts[patient] == 1) verdicts[patient] = missing;
    if (date < rule.from || date > rule.until) verdicts[patient] = 0;
  }
  return verdicts;
}

}  // namespace

void apply_eligibility(Cohort& cohort, const Mapping& mapping, const Context& context) {
  for (const EligibilityRule& rule : mapping.eligibility) {
    try {
      const std::vector<double> verdicts = verdicts_of(rule, cohort);
      const std::vector<Row> kept = rows_where(cohort.size(), [&](Row patient) { return verdicts[patient] == 1; });
      if (kept.empty()) refuse("nobody meets it. Check its values.");
      keep_patients(cohort, kept);
      const std::size_t lost = add_flow_step(cohort.flow, rule.name, kept.size());
      const auto unknown = static_cast<std::size_t>(std::ranges::count_if(verdicts, is_missing));
      if (lost > 0)
        context.warn("the rule '{}' leaves out {}{}.", rule.name, count_of(lost, "patient"),
                     unknown > 0 ? fmt::format(", {} of them for want of a value", with_thousands(unknown)) : "");
    } catch (const InputError& error) {
      refuse("{}, the rule '{}': {}", mapping.file, rule.name, error.what());
    }
  }
}

}  // namespace prognosa
