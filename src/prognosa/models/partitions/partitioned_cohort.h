#pragma once

#include "prognosa/models/provenance.h"
#include "prognosa/models/training_set.h"
#include "prognosa/stats/partitions.h"

namespace prognosa {

/// Refuses a spline whose knots would be centiles, which each partition would put elsewhere.
void require_placed_knots(const Terms& terms);

/// A cohort that stays in its partitions. It learns from them what `make_training_set` learns from the snapshots.
class PartitionedCohort {
 public:
  /// Passes on the warnings of reading them.
  PartitionedCohort(const Partitions& partitions, const Context& context);

  /// Nothing but the follow-up of the latest deaths and of the longest survivor, which decide the landmarks.
  const Cohort& longest_followed() const { return longest_followed_; }

  /// The complete snapshots, in cells. It leaves each partition its rows.
  TrainingSet training_set(const Terms& terms, const Times& times, const Settings& settings,
                           const Context& context) const;

  /// After `training_set`.
  Provenance provenance(Settings settings) const;

 private:
  std::vector<Json> survey(const Json& question) const;

  const Partitions& partitions_;
  Cohort longest_followed_;
  std::uint64_t digest_ = 0;
  std::size_t decedents_ = 0;
};

}  // namespace prognosa
