#pragma once

#include <functional>
#include <optional>

#include "prognosa/models/hazard_parameters.h"
#include "prognosa/models/penalty.h"

// One Cox fit with all its options, which the cox and landmark families share.
namespace prognosa {

struct ScoreQuestion;

struct HazardMethod {
  /// `clustered` asks for errors clustered by patient. Sampling weights do too.
  HazardMethod(const Training& training, const TrainingSet& set, bool clustered, const Context& context);

  /// Those that the constructor reads.
  static OptionList options();

  Ties ties;
  BaselineKind baseline;
  bool robust;
  bool with_variance;
  std::optional<Penalty> penalty;
};

struct HazardFit {
  Estimates estimates;
  std::vector<Baseline> baselines;  ///< Set if the fit converged.
  PenaltyPath path;

  /// Of a robust fit: how far each patient moves each coefficient or, with partitions, how to ask for their scores.
  Matrix influence;
  std::shared_ptr<const ScoreQuestion> scores;

  HazardParameters parameters() const { return {estimates.coefficients, estimates.variance, baselines}; }
};

using MakeDesign = std::function<CoxDesign(const Design&)>;

/// Called on a plain maximum of the likelihood: with no penalty, and nothing imputed.
using Inspect = std::function<void(const PartialLikelihood&, const Maximum&)>;

/// The variance of the coefficients of several robust fits to one set, side by side. No rows if they have none.
Matrix joint_variance(const TrainingSet& set, std::span<const HazardFit* const> fits);

/// The fit of a set that is partitioned.
HazardFit fit_partitioned_hazards(const TrainingSet& set, const RiskSets& sets, Expansion expansion,
                                  const HazardMethod& method);

/// Fits each of the set's designs and pools them. A penalty is chosen on the first, and gives no variance.
HazardFit fit_hazards(const TrainingSet& set, const RiskSets& sets, const MakeDesign& make_design,
                      const HazardMethod& method, const Context& context, const Inspect& inspect = {});

}  // namespace prognosa
