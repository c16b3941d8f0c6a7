#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/models/model.h"

// Who is in a study, and whether they are enough.
namespace prognosa {

struct PatientGroup {
  std::string name;
  const Cohort& cohort;
  std::vector<Row> patients;
};

/// `cohort`: each group's count, deaths and median follow-up.
Table group_counts(std::span<const PatientGroup> groups);

/// `table_one`: each input of the formulas in each group, at time `at`. Its missing values have a row of their own. The
/// first group is the training patients.
Table table_one(std::span<const PatientGroup> groups, std::span<const std::string> formulas, double at, double max_age);

/// Adds to `term_support`, for each of the model's columns that is 0 or 1: the patients on its rarer side, and the
/// fewer deaths of the two. A report needs them, since a coefficient of a few patients tells of their outcomes.
void add_term_support(const Model& model, const PatientGroup& training, Results& results);

/// The cells of a row of `sample_size`, for a model that has a `parameter_count`.
Cells sample_size_cells(const Model& model, const PatientGroup& training, double horizon, double expected_r2);

}  // namespace prognosa
