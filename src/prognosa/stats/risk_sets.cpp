#include "prognosa/stats/risk_sets.h"

namespace prognosa {
namespace {

constexpr std::size_t block_rows = 256;

}  // namespace

RiskSets::RiskSets(const Outcomes& outcomes, std::span<const Row> order, Period period)
    : source_rows(outcomes.size()), strata(outcomes.strata) {
  row.reserve(order.size());
  for (const Row next : order) {
    const double time = outcomes.time[next];
    if (time <= period.from) continue;
    const bool died = outcomes.died[next] != 0 && time <= period.to;
    const std::size_t stratum = outcomes.stratum_of(next);
    const bool new_stratum = blocks.empty() || blocks.back().stratum != stratum;
    const bool new_step = new_stratum || (died ? steps.back().deaths == 0 || steps.back().time != time
                                               : size() - steps.back().begin >= block_rows);
    if (new_step) {
      if (new_stratum || size() - steps[blocks.back().steps.begin].begin >= block_rows) {
        blocks.push_back({stratum, {steps.size(), steps.size()}});
      }
      steps.push_back({static_cast<Row>(size()), 0, time});
      ++blocks.back().steps.end;
    }
    steps.back().deaths += died ? 1 : 0;
    deaths += died ? 1 : 0;
    row.push_back(next);
  }
  steps.push_back({static_cast<Row>(size()), 0, infinity});
}

}  // namespace prognosa
