#pragma once

#include "prognosa/cohort/cohort.h"

namespace prognosa {

/// Whether patients of the two cohorts agree in id, outcome and every common column, more often than by chance.
/// Two sites may well number their patients alike, so an id alone says nothing.
bool share_patients(const Cohort& first, const Cohort& second);

}  // namespace prognosa
