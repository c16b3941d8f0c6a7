#include "prognosa/evaluation/ranking.h"

#include <algorithm>
#include <map>

#include "prognosa/evaluation/estimate_sums.h"
#include "prognosa/stats/bootstrap.h"

namespace prognosa {
namespace {

constexpr std::size_t fewest_to_rank = 11;

/// By model, over the times at which it exists for all the `ranked`. Missing if it does at none.
std::vector<Estimate> overall(Metric metric, std::span<const Scores> all, std::span<const Row> ranked,
                              const ScoringPlan& plan) {
  const auto k = static_cast<std::size_t>(std::ranges::find(plan.metrics, metric) - plan.metrics.begin());
  std::map<double, std::vector<const Scores*>> by_horizon;
  for (const Scores& scores : all) {
    if (k == plan.metrics.size() || scores.is_of_curves() || scores.group != all.front().group) continue;
    if (std::ranges::none_of(ranked, [&](Row m) { return is_missing(scores.models[m].metrics[k].value); }))
      by_horizon[scores.horizon].push_back(&scores);
  }
  std::vector<Estimate> means(all.front().models.size());
  for (const Row m : ranked) {
    std::vector<Estimate> parts;
    for (const auto& [horizon, times] : by_horizon) parts.push_back(mean_over_times(times, m, k));
    means[m] = weighted_mean(parts);
  }
  return means;
}

std::string_view verdict_on(const BootstrapInterval& gap) {
  if (is_missing(gap.upper)) return "not tested";
  return gap.upper < 0 ? "behind" : "within noise";
}

}  // namespace

Ranking::Ranking(std::span<const Scores> scores, std::span<const Predictions> models,
                 std::span<const double> complexities, const ScoringPlan& plan) {
  std::vector<Row> ranked = rows_where(models.size(), [&](Row m) { return !models[m].is_score; });
  const std::vector<Estimate> ipa = overall(Metric::ipa, scores, ranked, plan);
  const std::vector<Estimate> auc = overall(Metric::auc, scores, ranked, plan);
  if (ranked.size() < 2 || is_missing(ipa[ranked.front()].value)) return;
  if (std::ranges::none_of(scores, [](const Scores& own) {
        return !own.is_of_curves() && std::min(own.deaths, own.snapshots - own.deaths) >= fewest_to_rank;
      })) {
    advice = "Too few of the patients who were judged died, or lived, for the models to be ranked.";
    return;
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](Row m) { return ipa[m].value; });
  const Row leader = ranked.front();
  const auto gap_of = [&](Row m) { return difference(ipa[m], ipa[leader]); };
  const auto is_of_use = [&](Row m) { return percentile_interval(ipa[m].replicates).lower > 0; };
  std::vector<Row> level = ranked;
  std::erase_if(level, [&](Row m) { return !(percentile_interval(gap_of(m).replicates).upper >= 0); });
  const bool recommends = std::ranges::any_of(level, is_of_use);
  const Row simplest = recommends ? std::ranges::min(level, {}, [&](Row m) { return complexities[m]; }) : leader;
  recommended = simplest;

  const std::string& best = models[leader].model;
  if (level.empty()) {
    advice = fmt::format("{} has the highest IPA. With no intervals, it is not known whether that is chance.", best);
  } else if (!recommends) {
    advice = fmt::format(
        "No model is recommended: not even {}, which leads, is shown to beat giving everybody the same risk.", best);
  } else if (simplest != leader) {
    advice = fmt::format(
        "{0} has the highest IPA, but its lead over {1} is within noise. {1} is the simplest such model, and is "
        "recommended.",
        best, models[simplest].model);
  } else {
    advice = fmt::format("{} has the highest IPA, and is recommended: no simpler model is within noise of it.", best);
  }
  if (recommends && !is_of_use(simplest))
    advice += " Its own interval holds 0, so judge it on more patients before it is used.";
  for (const Row m : ranked) {
    Cells cells = interval_cells(ipa[m], {"ipa", "lower", "upper"});
    std::ranges::move(interval_cells(m == leader ? Estimate() : gap_of(m), {"gap", "gap_lower", "gap_upper"}),
                      std::back_inserter(cells));
    cells.insert(cells.end(),
                 {{"auc", auc[m].value},
                  {"verdict", m == leader ? "leads" : verdict_on(percentile_interval(gap_of(m).replicates))},
                  {"recommended", m == simplest && recommends ? "yes" : "no"}});
    table.add_row({{"rank", table.rows() + 1}, {"model", models[m].model}}, cells);
  }
}

}  // namespace prognosa
