#pragma once

#include <vector>

#include "prognosa/features/encoding.h"
#include "prognosa/trajectories/care_outcomes.h"
#include "prognosa/trajectories/placement.h"

namespace prognosa {

/// The terms of `--adjust` at the start of each patient's window, with their gaps dealt with.
struct Adjustment {
  static Adjustment make(const Placement& placed, std::span<const CareOutcome> outcomes, const Context& context);

  Table characteristics;  ///< Of everybody, before any are left out or imputed.
  std::vector<Row> rows;  ///< The trajectories that the designs hold.
  Encoding encoding;
  std::vector<Design> designs;  ///< One, or one for each imputation.
};

/// 1 where the patient is in each cluster but the first.
Matrix cluster_columns(const Placement& placed, std::span<const Row> rows);

}  // namespace prognosa
