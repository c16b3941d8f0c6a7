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

void require_levels(const Expression& call, const Column& column) {
  const Expression& wanted = call.arguments[1];
  for (const Expression& item : wanted.is_call("c") ? std::span(wanted.arguments) : std::span(&wanted, 1)) {
    const std::string level = level_named(item);
    if (find_level(column.levels, level) == no_level) {
      refuse("in '{}', {} has no level '{}'.{}", call.source, column.name, level, suggest(level, column.levels));
    }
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
  if ((!compares && !variable.is_call("relevel")) || variable.arguments.size() != 2) return;
  const Column* column = column_named(variable.arguments[0], cohort);
  if (column != nullptr && (column->is_text || !compares || variable.arguments[1].kind == Expression::Kind::text)) {
    require_levels(variable, as_factor(*column));
  }
}

}  // namespace prognosa
