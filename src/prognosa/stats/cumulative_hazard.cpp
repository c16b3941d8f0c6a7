#include "prognosa/stats/cumulative_hazard.h"

namespace prognosa {

std::vector<CumulativeHazard> baseline_hazards(const PartialLikelihood& fitted) {
  const RiskSets& sets = fitted.sets();
  std::vector<CumulativeHazard> hazards(sets.strata);
  for (const RiskSets::Block& block : sets.blocks) {
    CumulativeHazard& hazard = hazards[block.stratum];
    for (std::size_t k = block.steps.begin; k < block.steps.end; ++k) {
      if (sets.steps[k].deaths == 0) continue;
      hazard.times.push_back(sets.steps[k].time);
      hazard.values.push_back(hazard.after_steps(hazard.values.size()) + fitted.step_sums()[k].hazard);
    }
  }
  return hazards;
}

}  // namespace prognosa
