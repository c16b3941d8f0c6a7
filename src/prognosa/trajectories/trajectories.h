#pragma once

#include <functional>
#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/options.h"
#include "prognosa/features/points.h"
#include "prognosa/stats/pace.h"

namespace prognosa {

struct VisitValues {
  std::vector<double> values;  ///< Missing where there is none.
  std::string method;          ///< For a report, if there is something to say.
};

/// The visits that trajectories are made from.
struct VisitSource {
  std::string description;  ///< Of the values, for a person.
  std::string unit;
  Points visits;

  /// Only the visits in the window are asked for.
  std::function<VisitValues(std::span<const Row>)> values;

  /// Where a visit came from, for a message.
  std::function<std::string(Row)> place;
};

/// The patients who meet the inclusion rules, and their visits within the window.
struct Trajectories {
  /// `candidates` is in rising order.
  static Trajectories gather(const Cohort& cohort, std::vector<Row> candidates, const VisitSource& source,
                             const Settings& settings, const Context& context);

  std::size_t size() const { return ends.size(); }

  Points ends;          ///< Each one's death or latest visit.
  SparseCurves seen;    ///< Each day's mean, by whole days from the end.
  SparseCurves scaled;  ///< The same after `--transform`.
  std::string method;   ///< That of the values.
  Table flow{"flow"};   ///< rule, patients, left_out.
};

/// Undoes `--transform`.
std::function<double(double)> back_transform(const Settings& settings);

}  // namespace prognosa
