#pragma once

#include <string>
#include <vector>

#include "prognosa/base/context.h"
#include "prognosa/base/options.h"
#include "prognosa/features/points.h"

namespace prognosa {

/// A yes-or-no measure of the care that patients got.
struct CareOutcome {
  std::string name;
  std::string definition;          ///< In the grammar of terms.
  std::vector<std::string> reads;  ///< The columns and records in it.
  std::vector<double> values;      ///< 1, 0, or missing where it is not known.
};

/// The `--outcomes` at each patient's death or last contact. Each is a patients column, an event at any time,
/// `EVENT_30d` for one in the last 30 days, `inpatient_death` from admissions and discharges, or `name = condition`.
std::vector<CareOutcome> read_care_outcomes(const Cohort& cohort, std::span<const Row> patients,
                                            const Settings& settings, const Context& context);

}  // namespace prognosa
