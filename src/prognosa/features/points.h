#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/cohort/cohort.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// When snapshots are taken: the value of `--at`.
struct Times {
  enum class Kind : std::uint8_t { grid, visits, last, date };

  Kind kind = Kind::grid;
  std::vector<double> grid{0.0};  ///< Rising. Empty for the other kinds.
  double date = missing;          ///< In days since 1970.

  static Times parse(std::string_view text);

  /// Visits if any of them is, and otherwise every time of their grids.
  static Times covering(std::span<const Times> all);

  std::string text() const;
  bool is_single() const { return kind == Kind::grid && grid.size() == 1; }
};

/// (patient, s) pairs, by patient and then by s.
struct Points {
  std::vector<Row> patient;
  std::vector<double> at;

  std::size_t size() const { return patient.size(); }
  std::size_t distinct_patients() const;
};

Points take(const Points& points, std::span<const Row> rows);

/// Every pair that `times` asks for, whether or not the patient is still followed. `patients` is in rising order.
Points requested_points(const Cohort& cohort, std::span<const Row> patients, const Times& times);

/// The pairs that have a snapshot: the patient's follow-up goes past s.
Points snapshot_points(const Cohort& cohort, std::span<const Row> patients, const Times& times);

/// Those of them at which a patient who enters late is already under observation.
Points observed_points(const Cohort& cohort, std::span<const Row> patients, const Times& times);

/// Days from each snapshot to death or last contact. Another outcome is taken as a death on day 1, and no outcome as a
/// censoring then.
Outcomes outcomes_of(const Cohort& cohort, const Points& snapshots);

/// The same before `merge_near_ties`, for a part of a cohort.
Outcomes unmerged_outcomes_of(const Cohort& cohort, const Points& snapshots);

}  // namespace prognosa
