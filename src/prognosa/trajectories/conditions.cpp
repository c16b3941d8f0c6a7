#include "prognosa/trajectories/conditions.h"

#include <algorithm>

#include "prognosa/cohort/cells.h"
#include "prognosa/features/terms.h"

namespace prognosa {

std::vector<double> truth_at(const Expression& condition, const Cohort& cohort, const Points& points,
                             std::string_view option) {
  const Column* column = condition.kind == Expression::Kind::name ? cohort.covariates.find(condition.word) : nullptr;
  if (column != nullptr) {
    Problems problems;
    const SourceTable source{.file = cohort.file, .lines = take(cohort.lines, points.patient)};
    std::vector<double> values =
        read_deaths(source, take(*column, points.patient), std::nullopt, problems, "Recode the column as 1 and 0.");
    problems.report({});
    return values;
  }
  const Frame frame = Terms::resolve({.formula = "I(" + condition.source + ")"}, cohort).read(cohort, points);
  const Column& values = *frame.variables.front().front();
  const auto is_truth = [](double value) { return value == 0 || value == 1 || is_missing(value); };
  if (values.is_text || !std::ranges::all_of(values.numbers, is_truth))
    refuse("--{0}: '{1}' is not true or false. Write a comparison, such as {1} > 0.", option, condition.source);
  return values.numbers;
}

}  // namespace prognosa
