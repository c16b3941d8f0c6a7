#pragma once

#include <memory>
#include <span>
#include <vector>

#include "prognosa/base/random.h"
#include "prognosa/models/network/intervals.h"
#include "prognosa/numeric/matrix.h"

// The four networks differ only in their losses, and in how outputs become curves.
namespace prognosa {

/// A snapshot as a row of a batch.
struct Example {
  Row row = 0;
  float time = 0;  ///< The last input, if the loss takes time.
};

class NetworkLoss {
 public:
  virtual ~NetworkLoss() = default;

  /// The outputs that are best with no inputs.
  virtual std::vector<double> start() const { return {0}; }

  /// Whether examples come in pairs, with a time as their last input.
  virtual bool takes_time() const { return false; }

  /// One epoch of these rows, in a random order.
  virtual std::vector<Example> draw(std::span<const Row> rows, Random& random) const;

  /// The batch's mean loss. Each output is replaced by the loss's gradient in it.
  virtual double evaluate(std::span<const Example> batch, Matrix& outputs) const = 0;
};

// Each keeps references to its arguments.

/// Cox's partial likelihood within the batch, with Efron's rule for ties (Katzman et al. 2018).
std::unique_ptr<NetworkLoss> deepsurv_loss(const Outcomes& outcomes);

/// Each death against one control from its risk set, both at its time (Kvamme, Borgan and Scheel 2019).
std::unique_ptr<NetworkLoss> cox_time_loss(const Outcomes& outcomes, const Intervals& intervals);

/// The likelihood of a logistic hazard in each interval (Gensheimer and Narasimhan 2019).
std::unique_ptr<NetworkLoss> nnet_survival_loss(const Outcomes& outcomes, const Intervals& intervals);

/// `alpha` times the likelihood of a softmax over the intervals and beyond, and the rest a ranking loss (Lee et al.
/// 2018).
std::unique_ptr<NetworkLoss> deephit_loss(const Outcomes& outcomes, const Intervals& intervals, double alpha,
                                          double sigma);

/// Replaces DeepHit's outputs by the chance of death in each interval, and gives each row's chance of outliving them.
std::vector<double> to_deephit_chances(Matrix& outputs);

}  // namespace prognosa
