#pragma once

#include <cstdint>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/features/encoding.h"

namespace prognosa {

/// `count` completed copies of a training design, by chained equations with predictive mean matching (van Buuren 2018,
/// sections 3.4 and 4.5).
///
/// Each variable is predicted from the others, the time of the snapshot, and the outcome as the death indicator and the
/// Nelson-Aalen hazard (White and Royston 2009). It takes the value of one of the 5 nearest snapshots that have one, so
/// splines and interactions follow. A variable that cannot change over time is imputed once for each patient.
std::vector<Design> impute(const Design& incomplete, const Encoding& encoding, const Points& points,
                           const Outcomes& outcomes, std::size_t count, const Context& context);

}  // namespace prognosa
