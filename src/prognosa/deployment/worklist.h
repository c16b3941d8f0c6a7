#pragma once

#include "prognosa/deployment/cautious_risks.h"
#include "prognosa/deployment/roster.h"
#include "prognosa/deployment/saved_list.h"

namespace prognosa {

struct WorklistPlan : Screening {
  std::size_t cap;  ///< For each clinician.
  std::vector<RosterEntry> roster;
  std::set<std::string> skipped;
  std::optional<SavedList> previous;  ///< With none, the change is from the risk a week ago.
};

struct Worklist {
  /// `summary`, `worklist`, `over_cap`, `unscored` and, after a previous list, `left`. Everybody on the roster is in a
  /// count of the summary.
  Results results;
  SavedList kept;
  Points named;  ///< The patients in the first three lists who have a time.
};

/// The cohort has index dates.
Worklist make_worklist(const DeployedModel& model, const Cohort& cohort, const WorklistPlan& plan,
                       const Context& context);

}  // namespace prognosa
