#pragma once

#include <span>

#include "prognosa/stats/horizon_sample.h"

namespace prognosa {

/// What flagging every `risk >= threshold` would do. A share of nobody is missing.
struct Classification {
  double sensitivity = missing;
  double specificity = missing;
  double ppv = missing;
  double npv = missing;
  double accuracy = missing;
  double net_benefit = missing;  ///< `(TP - FP t / (1 - t)) / n` (Vickers and Elkin 2006). A score has none.
  double flagged = missing;      ///< The share of all rows.
};

/// `weights` undo censoring.
Classification classify(const HorizonSample& sample, const PreparedRisks& model, std::span<const double> weights,
                        double threshold);

}  // namespace prognosa
