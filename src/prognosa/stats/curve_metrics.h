#pragma once

#include <functional>
#include <span>
#include <vector>

#include "prognosa/stats/outcomes.h"

// Metrics of whole survival curves, as pycox defines them. Outcomes are in time order.
namespace prognosa {

/// Writes the cumulative hazards of these rows at these rising times, a row after another.
using CurveSource = std::function<void(std::span<const Row> rows, std::span<const double> times, double* out)>;

struct CurveMetric {
  double value = missing;
  std::vector<double> influence;  ///< To first order, how far it would move if each row counted once more.
};

/// The share of comparable pairs in which the one who died first had the lower survival at that time (Antolini,
/// Boracchi and Biganzoli 2005), with pycox's rules for ties. Past 5,000 distinct death times, neighbours are merged.
CurveMetric antolini_concordance(const Outcomes& outcomes, const CurveSource& curves);

/// The mean Brier score over the span of follow-up, but not past `until` (Graf et al. 1999), by Simpson's rule on 100
/// times.
CurveMetric integrated_brier(const Outcomes& outcomes, const CurveSource& curves, double until = infinity);

}  // namespace prognosa
