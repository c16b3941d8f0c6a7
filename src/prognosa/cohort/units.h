#pragma once

#include <optional>
#include <span>

#include "prognosa/cohort/cohort.h"
#include "prognosa/cohort/mapping.h"

namespace prognosa {

/// Gives the series the `units` of its records. They are first converted as the mapping says. Several are then made the
/// commonest, or else the usual one, if every record has one and all are known.
void settle_units(Series& series, Column units, const Mapping& mapping);

/// Two groups of values that lie as far apart as two units would.
struct UnitMixture {
  double lower;  ///< Each group's geometric mean.
  double upper;
  std::size_t rarer;  ///< How many values are in the smaller group.
};

/// Splits the logs of the rising values where the variance between the sides is greatest (Otsu 1979), and tells of it
/// if the sides hardly overlap.
std::optional<UnitMixture> find_unit_mixture(std::span<const double> sorted);

}  // namespace prognosa
