#pragma once

#include "prognosa/deployment/patient.h"
#include "prognosa/models/what_if.h"

namespace prognosa {

struct PrognosisPlan {
  std::vector<double> horizons;
  double freshness = infinity;  ///< As in `Terms::read`. With none, old values are used, and flagged.
  std::vector<Change> what_if;
};

/// `predictions`, as `predict` gives them, for any number of patients.
Table predictions_for(const DeployedModel& model, std::span<const Patient> patients, const PrognosisPlan& plan);

/// All that the bedside page shows of one patient. Beside `predictions` and `inputs`, those of these that there can be:
/// - `curve`: risks at close horizons, as far as training followed anybody.
/// - `scenarios`: quantile, time, and `more_than` where the time is past that.
/// - `reasons`: horizon, input, value, typical, difference.
/// - `history`: the risks at the patient's earlier visits.
/// - `what_if` and `what_if_curve`: the risks and curve after the changes.
std::deque<Table> prognosis_of(const DeployedModel& model, const Patient& patient, const PrognosisPlan& plan);

}  // namespace prognosa
