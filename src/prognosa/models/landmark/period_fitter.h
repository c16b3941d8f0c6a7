#pragma once

#include <optional>
#include <vector>

#include "prognosa/models/hazard_fit.h"
#include "prognosa/models/landmark/landmark_model.h"

namespace prognosa {

struct PeriodFit : HazardFit {
  Period period;
};

/// Fits the stacked snapshots of a landmark model, one follow-up period at a time.
class PeriodFitter {
 public:
  /// Keeps references to its arguments. The set's strata are the landmarks, and the model needs no periods yet.
  PeriodFitter(const TrainingSet& set, const LandmarkModel& model, const HazardMethod& method, const Context& context);

  /// Each period between the rising `cuts`. Refuses one in which a coefficient has no finite estimate.
  std::vector<PeriodFit> fit_between(std::span<const double> cuts);

  /// The same, but joins a period to the next (the last to the one before) while fewer than 10 patients a coefficient
  /// die in it, or a coefficient has no finite estimate.
  std::vector<PeriodFit> fit_joining(std::span<const double> cuts);

  /// The column of each coefficient, by name.
  const std::vector<std::string>& names() const { return names_; }

 private:
  PeriodFit fit(Period period) const;
  CoxDesign design_of(const RiskSets& sets, const Design& design) const;

  /// On a grid the basis is constant within a stratum.
  Expansion expansion() const;

  /// The first coefficient that the whole of follow-up can estimate and this period cannot.
  std::optional<std::size_t> lost_coefficient(const PeriodFit& fit, bool constants_only);
  std::vector<PeriodFit> join(std::span<const double> cuts, std::size_t coefficients);

  const TrainingSet& set_;
  const LandmarkModel& model_;
  const HazardMethod& method_;
  const Context& context_;
  std::vector<Row> order_;
  std::vector<std::string> names_;
  std::optional<std::vector<bool>> always_aliased_;  ///< Worked out only if some period needs it.
};

/// `0 to 1m`, or `6m on`.
std::string describe(Period period);

}  // namespace prognosa
