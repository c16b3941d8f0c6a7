#include "prognosa/features/term_checks.h"

#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/features/factors.h"
#include "prognosa/features/input.h"

namespace prognosa {
namespace {

const Column* column_named(const Expression& e, const Cohort& cohort) {
  if (e.is_call("factor") && e.arguments.size() == 1) return column_named(e.arguments[0], cohort);
  return e.kind == Expression::Kind::name ? cohort.covariates.find(e.word) : nullptr;
}

void require_levels(const Expression& call, const Expression& wanted, const Column& factor) {
  for (const std::string& level : levels_named(wanted)) {
    if (find_level(factor.levels, level) != no_level) continue;
    refuse("in '{}', there is no level '{}'.{}", call.source, level, suggest(level, factor.levels));
  }
}

}  // namespace

void check_text_columns(const Expression& variable, const Cohort& cohort) {
  if (variable.is_call("factor") && column_named(variable, cohort) != nullptr) return;
  if (const Column* column = column_named(variable, cohort); column != nullptr && column->is_text) {
    const std::vector<Row> words =
        is_mostly_numeric(*column) ? rows_of_words(*column, numbers_in(*column)) : std::vector<Row>();
    if (words.empty()) return;
    refuse("{}: {} The rest of the column is numbers, so correct the cell, or write factor({}) for levels.",
           describe_place(cohort.file, cohort.lines[words.front()], column->name),
           describe_not_a_number(column->text_at(words.front())), variable.source);
  }
  if (is_input(variable)) return;
  for (const Expression& argument : variable.arguments) check_text_columns(argument, cohort);

  const bool compares = variable.is_call("==") || variable.is_call("!=") || variable.is_call("%in%");
  if (!compares) return;
  const Column* column = column_named(variable.arguments[0], cohort);
  if (column != nullptr &&
      (compares_levels(*column, variable.arguments[1]) || (variable.is_call("%in%") && column->is_text))) {
    require_levels(variable, variable.arguments[1], as_factor(*column));
  }
}

void check_reference_level(const Expression& variable, const Column& values) {
  if (variable.is_call("relevel")) require_levels(variable, Arguments(variable, {"x", "ref"}, 2)["ref"], values);
}

}  // namespace prognosa
