#pragma once

#include "prognosa/cohort/cohort.h"
#include "prognosa/features/expression.h"

namespace prognosa {

/// Refuses two mistakes that would otherwise give a model and no sign: a numeric column that a typo has turned into a
/// factor, and a level that the training cohort does not have.
void check_text_columns(const Expression& variable, const Cohort& cohort);

/// Refuses a `relevel` to a level that the variable's training `values` do not have.
void check_reference_level(const Expression& variable, const Column& values);

}  // namespace prognosa
