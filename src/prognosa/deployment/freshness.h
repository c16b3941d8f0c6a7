#pragma once

#include "prognosa/deployment/deployed_model.h"

namespace prognosa {

/// How long a feed has had no record, against its rate in the 180 days before that.
struct Silence {
  Silence(std::span<const double> dates, double until);

  /// Deaths are reported late, so two months without any is no sign of a fault.
  static Silence of_deaths(const Cohort& cohort, double until);

  bool is_a_fault(double lag) const { return days > std::max(lag, excused) && expected >= 10; }

  double last;
  double days;
  double expected;  ///< How many records there should have been since.
  double excused = 0;
};

/// Refuses an extract whose latest record is over `lag` days before `date`, and one that has lost a feed that the
/// model reads, or that of `deaths`: it has no record, or has been silent for longer than that while its usual rate
/// would have given 10. The user vouches for the feeds that are `absent`.
void require_fresh(const DeployedModel& model, const Cohort& cohort, double date, double lag,
                   std::span<const std::string> absent);

/// What is out of date for each point.
struct Staleness {
  Staleness(const DeployedModel& model, const Cohort& cohort, const Points& points, double freshness);

  std::vector<std::string> notes;  ///< Such as `albumin is 140 days old`. Empty if nothing is.
  std::vector<bool> has_nothing;   ///< None of the model's measurements is recent.
};

}  // namespace prognosa
