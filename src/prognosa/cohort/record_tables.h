#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include <string>
#include <string_view>

#include "prognosa/base/options.h"
#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {

/// Finds the patients that another table's ids refer to.
class PatientIndex {
 public:
  static constexpr std::int32_t unknown = -1;
  static constexpr std::int32_t filtered_out = -2;

  /// Keeps views of the ids in both arguments.
  explicit PatientIndex(const Cohort& cohort, std::span<const std::string> filtered_ids = {});

  /// The patient of each cell, or one of the two values above.
  std::vector<std::int32_t> patients_of(const Column& ids) const;

 private:
  boost::unordered_flat_map<std::string_view, std::int32_t> patient_of_;
};

/// From the long form (`name`, `value`) or the wide (one column a name).
Records read_measurements(SourceTable source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
                          Problems& problems);
Records read_events(SourceTable source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
                    Problems& problems);

}  // namespace prognosa
