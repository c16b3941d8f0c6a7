#pragma once

#include "prognosa/trajectories/placement.h"

namespace prognosa {

/// `summary`, `components`, `curves`, `clusters` and `patients`. `description` is that of the values.
void add_trajectory_tables(const Placement& placed, const std::string& description, Results& results);

/// `patient_curves`: each one's fitted curve with its band, on the values' own scale.
Table patient_curves(const Placement& placed, std::span<const Row> rows);

/// `unforeseen`: of those seen by each lead before the end, how many had had no visit at or past the threshold.
Table unforeseen(const Placement& placed, double threshold);

}  // namespace prognosa
