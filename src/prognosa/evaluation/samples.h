#pragma once

#include <optional>
#include <string>
#include <vector>

#include "prognosa/evaluation/predictions.h"
#include "prognosa/numeric/matrix.h"

namespace prognosa {

/// The snapshots behind some metrics: those of one subgroup at one time that every model has a risk for.
struct Sample {
  std::optional<std::string> group;
  double at = missing;                ///< Missing where all visits are pooled.
  std::vector<std::size_t> horizons;  ///< Those of the test set that share these snapshots. None for whole curves.
  std::vector<Row> points;            ///< In `order_by_time`.

  bool is_of_curves() const { return horizons.empty(); }
};

/// By subgroup, time and horizon. With `by`, the group `all` comes first. `censoring` has a row for each point, and is
/// missing where its terms are. Warns of the snapshots that are left out.
std::vector<Sample> make_samples(const TestSet& test, std::span<const Predictions> models,
                                 const std::optional<std::string>& by, const Matrix* censoring, bool with_curves,
                                 const Context& context);

}  // namespace prognosa
