#pragma once

#include "prognosa/models/model.h"
#include "prognosa/models/profile.h"

namespace prognosa {

enum class CalendarPeriod : std::uint8_t { month, quarter, year };

struct MonitorPlan {
  CalendarPeriod period;
  std::vector<double> horizons;
  double since;        ///< Earlier periods are shown, and raise no alarm.
  double least_shift;  ///< The population stability index that is worth an alarm.
};

/// `alarms`, `shifts` and `performance`. Each patient counts at each of the profile's times, in the period where that
/// falls. An alarm needs a change that is both large and beyond chance: with no change, the chance of any is under 1%.
Results monitor_model(const std::shared_ptr<const Model>& model, const Profile& profile, const Cohort& cohort,
                      const MonitorPlan& plan, const Context& context);

}  // namespace prognosa
