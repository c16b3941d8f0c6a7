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
  std::vector<Row> sound = ranked;  // shown to be of use, and not shown to be behind
  std::erase_if(sound, [&](Row m) {
    return !(percentile_interval(ipa[m].replicates).lower > 0 && percentile_interval(gap_of(m).replicates).upper >= 0);
  });
  recommended = sound.empty() ? leader : std::ranges::min(sound, {}, [&](Row m) { return complexities[m]; });

  const std::string& best = models[leader].model;
  if (is_missing(percentile_interval(ipa[leader].replicates).lower)) {
    advice = fmt::format("{} has the highest IPA. With no intervals, it is not known whether that is chance.", best);
  } else if (sound.empty()) {
    advice = fmt::format(
        "No model is recommended: not even {}, which leads, is shown to beat giving everybody the same risk.", best);
  } else if (recommended != leader) {
    advice = fmt::format(
        "{0} has the highest IPA, but its lead over {1} is within noise. {1} is recommended, as the simplest such "
        "model that "
        "is shown to be of use.",
        best, models[recommended].model);
  } else {
    advice = fmt::format(
        "{} has the highest IPA, and is recommended: no simpler model is both within noise of it and shown to be of "
        "use.",
        best);
  }
  for (const Row m : ranked) {
    Cells cells = interval_cells(ipa[m], {"ipa", "lower", "upper"});
    std::ranges::move(interval_cells(m == leader ? Estimate() : gap_of(m), {"gap", "gap_lower", "gap_upper"}),
                      std::back_inserter(cells));
    cells.insert(cells.end(),
                 {{"auc", auc[m].value},
                  {"verdict", m == leader ? "leads" : verdict_on(percentile_interval(gap_of(m).replicates))},
                  {"recommended", m == recommended && !sound.empty() ? "yes" : "no"}});
    table.add_row({{"rank", table.rows() + 1}, {"model", models[m].model}}, cells);
  }
}

}  // namespace prognosa
