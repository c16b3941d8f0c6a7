#pragma once

#include "prognosa/deployment/deployed_model.h"

namespace prognosa {

/// Refuses an extract whose latest record is over `lag` days before `date`, and one that has lost a feed that the
/// model reads: it has no record, or has been silent for longer than that while its usual rate would have given 10.
/// The user vouches for the feeds that are `absent`.
void require_fresh(const DeployedModel& model, const Cohort& cohort, double date, double lag,
                   std::span<const std::string> absent);

/// What is out of date for each point.
struct Staleness {
  Staleness(const DeployedModel& model, const Cohort& cohort, const Points& points, double freshness);

  std::vector<std::string> notes;  ///< Such as `albumin is 140 days old`. Empty if nothing is.
  std::vector<bool> has_nothing;   ///< None of the model's measurements is recent.
};

}  // namespace prognosa
