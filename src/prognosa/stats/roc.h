#pragma once

#include "prognosa/stats/classification.h"

namespace prognosa {

struct RocPoint {
  double sensitivity;
  double specificity;
};

struct Roc {
  std::vector<RocPoint> points;  ///< About a hundred, from flagging nobody to flagging all. None without both classes.
  double cutoff = missing;  ///< The highest threshold with the greatest sensitivity plus specificity (Youden 1950).
  Classification at_cutoff;
};

/// `weights` undo censoring, and `model` has its order.
Roc roc_curve(const HorizonSample& sample, const PreparedRisks& model, std::span<const double> weights);

}  // namespace prognosa
