#include "prognosa/stats/panel_search.h"

#include <algorithm>

namespace prognosa {
namespace {

constexpr std::size_t panels_a_block = 96;

void add_panels(Panel& start, std::size_t size, std::size_t candidates, std::vector<Panel>& panels) {
  if (start.size() == size) {
    panels.push_back(start);
    return;
  }
  for (std::size_t next = start.empty() ? 0 : start.back() + 1; next < candidates; ++next) {
    start.push_back(static_cast<std::uint16_t>(next));
    add_panels(start, size, candidates, panels);
    start.pop_back();
  }
}

}  // namespace

double count_panels(std::size_t candidates, std::size_t size) {
  double count = 1;
  for (std::size_t k = 0; k < size; ++k)
    count = count * static_cast<double>(candidates - k) / static_cast<double>(k + 1);
  return count;
}

PanelSearch::PanelSearch(const PanelData& data, std::size_t largest, const Context& context)
    : data_(data), sizes_(largest) {
  std::size_t blocks = 0;
  for (std::size_t size = 1; size <= largest; ++size) {
    Panel none;
    add_panels(none, size, data.candidates(), sizes_[size - 1].panels);
    blocks += (sizes_[size - 1].panels.size() + panels_a_block - 1) / panels_a_block;
  }
  if (largest > 1) small_fits_.resize(place_of(0, data.candidates(), 0));
  Progress progress(context, "Searching", blocks);
  for (std::size_t size = 1; size <= largest; ++size) screen(sizes_[size - 1], size <= 2 && size < largest, progress);
}

PanelCoefficients PanelSearch::guess(const Panel& panel, std::size_t horizon) const {
  PanelCoefficients sum{};
  for (std::size_t i = 0; i < panel.size() && panel.size() > 1; ++i) {
    const PanelCoefficients& own = small_fits_[place_of(panel[i], panel[i], horizon)];
    const double times = panel.size() == 2 ? 1 : 2 - static_cast<double>(panel.size());  // each pair brings it again
    sum[0] += times * own[0];
    sum[i + 1] += times * own[1];
    for (std::size_t j = i + 1; j < panel.size() && panel.size() > 2; ++j) {
      const PanelCoefficients& pair = small_fits_[place_of(panel[i], panel[j], horizon)];
      sum[0] += pair[0];
      sum[i + 1] += pair[1];
      sum[j + 1] += pair[2];
    }
  }
  return sum;
}

void PanelSearch::screen(OfOneSize& all, bool keep_coefficients, Progress& progress) {
  std::vector entries(data_.horizons(), std::vector<Entry>(all.panels.size()));
  parallel_blocks(all.panels.size(), panels_a_block, [&](IndexRange block) {
    PanelScreen screen(data_);
    for (std::size_t p = block.begin; p < block.end; ++p) {
      const Panel& panel = all.panels[p];
      screen.load(panel);
      for (std::size_t h = 0; h < entries.size(); ++h) {
        PanelCoefficients coefficients = guess(panel, h);
        entries[h][p] = {screen.highest_auc(h, Care::coarse, coefficients), static_cast<std::uint32_t>(p)};
        if (keep_coefficients) small_fits_[place_of(panel.front(), panel.back(), h)] = coefficients;
      }
    }
    progress.step();
  });
  for (std::vector<Entry>& of_horizon : entries) {
    std::erase_if(of_horizon, [](const Entry& entry) { return is_missing(entry.auc); });
    all.rankings.push_back({std::priority_queue<Entry>({}, std::move(of_horizon))});
  }
}

void PanelSearch::deepen(const OfOneSize& all, Ranking& ranking, std::size_t horizon, std::size_t depth) const {
  PanelScreen screen(data_);
  while (ranking.ranked.size() < depth && !ranking.waiting.empty()) {
    Entry entry = ranking.waiting.top();
    ranking.waiting.pop();
    const Panel& panel = all.panels[entry.panel];
    if (entry.stage == Stage::exact) {
      ranking.ranked.push_back({panel, {entry.auc, entry.snapshots}});
      continue;
    }
    PanelCoefficients coefficients = guess(panel, horizon);
    screen.load(panel);
    const double bound = screen.highest_auc(horizon, Care::fine, coefficients);
    if (entry.stage == Stage::coarse) {
      ranking.waiting.push({bound, entry.panel, 0, Stage::fine});
    } else if (const auto exact = fit_panel(data_.fitting, panel, horizon, coefficients)) {
      const PanelScore score = score_panel(data_.selecting, panel, horizon, *exact);
      ranking.waiting.push({score.auc, entry.panel, static_cast<std::uint32_t>(score.snapshots), Stage::exact});
    }
  }
}

std::vector<std::vector<RankedPanel>> PanelSearch::best(std::size_t size, std::size_t depth) {
  OfOneSize& all = sizes_[size - 1];
  std::vector<std::vector<RankedPanel>> lists(all.rankings.size());
  parallel_for(lists.size(), [&](std::size_t h) {
    deepen(all, all.rankings[h], h, depth);
    lists[h] = all.rankings[h].ranked;
    lists[h].resize(std::min(depth, lists[h].size()));
  });
  return lists;
}

}  // namespace prognosa
