#pragma once

#include <optional>
#include <set>

#include "prognosa/base/context.h"
#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// A patient whom a clinician might be told of.
struct RosterEntry {
  std::string id;
  std::optional<Row> patient;  ///< None if the cohort lacks them.
  std::string clinician;
  double appointment = missing;
};

/// Everybody, under their clinician in the patients column `clinician`, if that is not empty.
std::vector<RosterEntry> roster_of(const Cohort& cohort, const std::string& clinician);

/// Each patient's first appointment from `from` to `to` with each clinician. The column may be in either table.
std::vector<RosterEntry> read_appointments(const Reader& reader, const std::string& place, const Cohort& cohort,
                                           const std::string& clinician, double from, double to,
                                           const Settings& settings, const Context& context);

/// The ids in a table.
std::set<std::string> read_ids(const Reader& reader, const std::string& place, const Settings& settings);

}  // namespace prognosa
