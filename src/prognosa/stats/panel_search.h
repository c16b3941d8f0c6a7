#pragma once

#include <queue>

#include "prognosa/base/context.h"
#include "prognosa/stats/panel_fit.h"
#include "prognosa/stats/panel_screen.h"

namespace prognosa {

struct RankedPanel {
  Panel panel;
  PanelScore score;
};

/// How many panels of `size` there are.
double count_panels(std::size_t candidates, std::size_t size);

/// Ranks every panel of each size from 1 up, at each horizon, by its AUC on the selecting visits.
///
/// Each is screened once. A panel is screened again with more care, and then fitted exactly, only when its bound is
/// the highest left. So a ranking costs as much as the depth that is asked of it.
class PanelSearch {
 public:
  /// Keeps a reference to `data`.
  PanelSearch(const PanelData& data, std::size_t largest, const Context& context);

  /// By horizon, the best `depth` panels of `size`, or all that have an AUC. Equal ones are in the candidates' order.
  std::vector<std::vector<RankedPanel>> best(std::size_t size, std::size_t depth);

  /// Near the panel's coefficients: the sum of what its single candidates and pairs give.
  PanelCoefficients guess(const Panel& panel, std::size_t horizon) const;

 private:
  enum class Stage : std::uint8_t { coarse, fine, exact };

  struct Entry {
    double auc;  ///< A bound on it, until it is exact.
    std::uint32_t panel;
    std::uint32_t snapshots = 0;
    Stage stage = Stage::coarse;

    /// Whether `other` comes first. Of equals a bound does, since it may hide an earlier panel.
    bool operator<(const Entry& other) const {
      return std::tie(auc, other.stage, other.panel) < std::tie(other.auc, stage, panel);
    }
  };

  struct Ranking {
    std::priority_queue<Entry> waiting;
    std::vector<RankedPanel> ranked;
  };

  struct OfOneSize {
    std::vector<Panel> panels;
    std::vector<Ranking> rankings;  ///< By horizon.
  };

  void screen(OfOneSize& all, bool keep_coefficients, Progress& progress);
  void deepen(const OfOneSize& all, Ranking& ranking, std::size_t horizon, std::size_t depth) const;
  std::size_t place_of(std::size_t first, std::size_t second, std::size_t horizon) const {
    return (second * (second + 1) / 2 + first) * data_.horizons() + horizon;
  }

  const PanelData& data_;
  std::vector<OfOneSize> sizes_;
  std::vector<PanelCoefficients> small_fits_;  ///< Of each pair. A single candidate is paired with itself.
};

}  // namespace prognosa
