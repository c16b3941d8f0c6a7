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

  /// The patient of each id, or one of the two values above.
  std::vector<std::int32_t> patients_of(std::span<const std::string> ids) const;

  /// The same for each cell.
  std::vector<std::int32_t> patients_of(const Column& ids) const;

 private:
  boost::unordered_flat_map<std::string_view, std::int32_t> patient_of_;
};

/// Whose each row of a record table is, and when. Tables are large, so it takes their times and copies nothing.
class Timeline {
 public:
  /// Turns the table's times or dates into days, and reports the rows that cannot be used.
  Timeline(SourceTable& source, const Cohort& cohort, const PatientIndex& index, const Settings& settings,
           Problems& problems);

  /// Whether the column is the ids or the times. A date is not, since its time of day tells records apart.
  bool holds(const Column& column) const { return &column == ids_ || &column == days_; }

  std::size_t size() const { return ids_->size(); }

  /// Calls `use(row)` for these places, which put the usable rows in order of patient.
  template <class Use>
  void for_each(IndexRange places, Use use) const {
    const std::size_t end = order_.empty() ? places.end : std::min(places.end, order_.size());
    for (std::size_t place = places.begin; place < end; ++place)
      use(order_.empty() ? static_cast<Row>(place) : order_[place]);
  }

  std::int32_t patient_of(Row row) const {
    return ids_->codes[row] == no_level ? PatientIndex::unknown : by_id_[ids_->codes[row]];
  }
  bool is_usable(Row row) const {
    const std::int32_t patient = patient_of(row);
    return patient >= 0 && !is_missing(time[row]) && !(time[row] > cohort_.time[patient]);
  }

  std::vector<double> time;

 private:
  const Column& read_times(SourceTable& source, const Settings& settings, Problems& problems);
  void report(const SourceTable& source, const Column& times, std::span<const Row> unusable, Problems& problems) const;

  const Cohort& cohort_;
  const Column* ids_;
  const Column* days_ = nullptr;
  std::vector<std::int32_t> by_id_;

  std::vector<Row> order_;  ///< Empty if the rows are already by patient.
};

}  // namespace prognosa
