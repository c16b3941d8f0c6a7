#pragma once

#include <functional>
#include <span>
#include <vector>

#include "prognosa/base/random.h"

namespace prognosa {

/// A point of the unit cube that was tried. A higher score is better, and a missing one is a failure.
struct Probe {
  std::vector<double> point;
  double score;
};

/// The point to try next: the greatest expected improvement under a Gaussian process with a Matern 5/2 kernel (Snoek,
/// Larochelle and Adams 2012). `snap` moves a point to the nearest one that can be tried.
std::vector<double> propose_point(std::span<const Probe> tried, const std::function<void(std::vector<double>&)>& snap,
                                  Random random);

}  // namespace prognosa
