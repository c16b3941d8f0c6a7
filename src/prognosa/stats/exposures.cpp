#include "prognosa/stats/exposures.h"

#include <algorithm>

namespace prognosa {

void for_each_exposure(const PartialLikelihood& fitted, IndexRange blocks,
                       const std::function<void(Row position, std::size_t stratum, const Exposure&)>& visit) {
  const RiskSets& sets = fitted.sets();
  Matrix sums(0, fitted.design().x.cols());
  double hazard = 0;
  std::vector<double> of_survivors(sums.stride());
  std::vector<double> of_deaths(sums.stride());
  std::vector<double> death_mean(sums.stride());
  const auto enter_step = [&](std::size_t k, std::size_t first) {
    const PartialLikelihood::StepSums& step = fitted.step_sums()[k];
    const double per_death = 1 / sets.steps[k].weight;
    hazard += step.hazard;
    for (std::size_t j = 0; j < sums.stride(); ++j) {
      const double u = sums(first, j);
      const double v = sums(first + sets.steps[k].deaths, j);
      const double scaled_u = u * step.inverse_total * step.inverse_total;
      const double scaled_v = v * step.inverse_total * step.inverse_total;
      of_deaths[j] = of_survivors[j] + step.uu * scaled_u + step.uv * scaled_v;
      of_survivors[j] = of_deaths[j] + step.uv * scaled_u + step.vv * scaled_v;
      death_mean[j] = ((step.hazard - step.spared) * u + step.spared * v) * per_death;
    }
  };
  for (std::size_t b = blocks.begin; b < blocks.end; ++b) {
    const RiskSets::Block& block = sets.blocks[b];
    if (!sets.continues(b)) {
      hazard = 0;
      std::ranges::fill(of_survivors, 0.0);
    }
    fitted.risk_set_sums(b, sums);
    for (std::size_t k = block.steps.begin; k < block.steps.end; ++k) {
      const RiskSets::Step& step = sets.steps[k];
      if (step.deaths > 0) enter_step(k, step.begin - sets.positions(block).begin);
      const Exposure died{hazard - fitted.step_sums()[k].spared, of_deaths, death_mean};
      const Exposure lived{hazard, of_survivors};
      for (Row i = step.begin; i < sets.steps[k + 1].begin; ++i)
        visit(i, block.stratum, i < step.begin + step.deaths ? died : lived);
    }
  }
}

}  // namespace prognosa
