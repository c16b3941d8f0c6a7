#include "prognosa/stats/risk_sets.h"

#include <algorithm>
#include <numeric>

namespace prognosa {
namespace {

constexpr std::size_t block_rows = 256;

}  // namespace

RiskSets::RiskSets(const Outcomes& outcomes, std::span<const Row> order, Period period)
    : source_rows(outcomes.size()), strata(outcomes.strata) {
  std::vector<Row> entries;
  std::vector<Row> followed;
  followed.reserve(order.size());
  for (const Row next : order) {
    if (outcomes.time[next] <= period.from || (outcomes.enters_late(next) && outcomes.entry[next] >= period.to))
      continue;
    followed.push_back(next);
    if (outcomes.enters_late(next) && outcomes.entry[next] > period.from) entries.push_back(next);
  }
  const auto entry_place = [&](Row r) { return std::pair(outcomes.stratum_of(r), outcomes.entry[r]); };
  std::ranges::stable_sort(entries, {}, entry_place);

  const bool is_weighted = !outcomes.weight.empty() || !entries.empty();
  row.reserve(followed.size() + entries.size());
  auto entering = entries.begin();
  for (const Row next : followed) {
    const std::pair place(outcomes.stratum_of(next), outcomes.time[next]);
    for (; entering != entries.end() && entry_place(*entering) < place; ++entering) {
      add(*entering, place.first, outcomes.entry[*entering], false);
      weight.push_back(-outcomes.weight_of(*entering));
    }
    add(next, place.first, place.second, outcomes.died[next] != 0 && place.second <= period.to);
    if (is_weighted) weight.push_back(outcomes.weight_of(next));
  }
  steps.push_back({static_cast<Row>(size()), 0, infinity});
  weigh_steps();
}

void RiskSets::add(Row source, std::size_t stratum, double time, bool died) {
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
  row.push_back(source);
}

void RiskSets::weigh_steps() {
  deaths = 0;
  for (Step& step : steps) {
    step.counted = step.deaths;
    step.weight = step.deaths;
    if (!weight.empty()) {
      const auto own = std::span(weight).subspan(step.begin, step.deaths);
      step.counted -= static_cast<Row>(std::ranges::count(own, 0.0));
      step.weight = std::reduce(own.begin(), own.end());
    }
    deaths += step.counted;
  }
}

RiskSets RiskSets::without(const std::function<bool(Row)>& left_out) const {
  RiskSets rest = *this;
  rest.weight.resize(size());
  for (std::size_t i = 0; i < size(); ++i) rest.weight[i] = left_out(row[i]) ? 0 : weight_at(i);
  rest.weigh_steps();
  return rest;
}

}  // namespace prognosa
