#include "prognosa/models/panel/panel_choice.h"

#include <algorithm>
#include <map>

namespace prognosa {
namespace {

constexpr std::size_t most_contenders = 5;
constexpr std::size_t far_more = 10;  // times the visits, which outweighs an AUC on the few
constexpr std::size_t first_depth = 10;
constexpr std::size_t last_depth = 160;

struct RankSum {
  Panel panel;
  std::size_t sum = 0;  ///< A rank past the depth counts as the next one.
  std::size_t known = 0;
};

std::vector<RankSum> rank_sums(const std::vector<std::vector<RankedPanel>>& lists, std::size_t depth) {
  std::map<Panel, RankSum> by_panel;
  for (const std::vector<RankedPanel>& list : lists) {
    for (std::size_t place = 0; place < list.size(); ++place) {
      RankSum& total =
          by_panel.try_emplace(list[place].panel, list[place].panel, lists.size() * (depth + 1)).first->second;
      total.sum -= depth - place;
      ++total.known;
    }
  }
  std::vector<RankSum> sums;
  for (const auto& entry : by_panel) sums.push_back(entry.second);
  std::ranges::stable_sort(sums, {}, &RankSum::sum);
  return sums;
}

/// Deepens the rankings until the best sum is of known ranks, and so is below the least that any other can have.
std::vector<RankSum> settled_rank_sums(PanelSearch& search, std::size_t size, std::size_t horizons) {
  for (std::size_t depth = first_depth;; depth *= 2) {
    std::vector<RankSum> sums = rank_sums(search.best(size, depth), depth);
    if (sums.empty() || sums.front().known == horizons || depth >= last_depth) return sums;
  }
}

std::size_t visits_of(const Panel& panel, const PanelData& data) {
  return data.selecting.classes_among(data.selecting.complete({panel.data(), panel.size()})).front().living.end;
}

void compare_with(const Contender& leader, const PanelData& data, Contender& contender) {
  const std::size_t horizons = data.horizons();
  std::vector<PanelScore> scores(2 * horizons);
  parallel_for(scores.size(), [&](std::size_t i) {
    const auto& [one, other] =
        i < horizons ? std::tie(std::as_const(contender), leader) : std::tie(leader, std::as_const(contender));
    scores[i] = score_panel(data.selecting, one.panel, i % horizons, one.equations[i % horizons], other.panel);
  });
  contender.auc = contender.leader_auc = 0;
  for (std::size_t h = 0; h < horizons; ++h) {
    contender.auc += scores[h].auc / static_cast<double>(horizons);
    contender.leader_auc += scores[horizons + h].auc / static_cast<double>(horizons);
  }
  contender.common_snapshots = scores.front().snapshots;
}

}  // namespace

PanelChoice choose_panel(const PanelData& data, PanelSearch& search, std::size_t size) {
  const std::size_t horizons = data.horizons();
  PanelChoice choice;
  for (const RankSum& total : settled_rank_sums(search, size, horizons)) {
    if (choice.contenders.size() == most_contenders) break;
    std::vector<std::optional<PanelCoefficients>> fits(horizons);
    parallel_for(horizons, [&](std::size_t h) {
      fits[h] = fit_panel(data.fitting, total.panel, h, search.guess(total.panel, h));
    });
    Contender contender{total.panel, total.known == horizons
                                         ? static_cast<double>(total.sum) / static_cast<double>(horizons)
                                         : missing};
    for (const auto& fit : fits) {
      if (fit) contender.equations.push_back(*fit);
    }
    if (contender.equations.size() < horizons) continue;
    choice.contenders.push_back(std::move(contender));
    Contender& added = choice.contenders.back();
    compare_with(choice.contenders[choice.chosen], data, added);
    const std::size_t own = visits_of(added.panel, data);
    const std::size_t leaders = visits_of(choice.contenders[choice.chosen].panel, data);
    if (own > far_more * leaders || (added.auc > added.leader_auc && leaders <= far_more * own))
      choice.chosen = choice.contenders.size() - 1;
  }
  return choice;
}

}  // namespace prognosa
