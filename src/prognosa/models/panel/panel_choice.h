#pragma once

#include "prognosa/stats/panel_search.h"

namespace prognosa {

/// A panel that may serve every horizon.
struct Contender {
  Panel panel;
  double mean_rank = missing;                ///< Missing where a rank is past the depth that was needed.
  std::vector<PanelCoefficients> equations;  ///< By horizon.

  /// Means over the horizons, on the selecting visits that it shares with the leader when it was compared.
  double auc = missing;
  double leader_auc = missing;
  std::size_t common_snapshots = 0;
};

struct PanelChoice {
  std::vector<Contender> contenders;  ///< By mean rank. Empty if no panel can be fitted at every horizon.
  std::size_t chosen = 0;
};

/// The panel of the best mean rank leads. AUCs on different visits are not comparable, so each of its runners-up then
/// meets the leader on their common visits, and takes the lead if it does better there.
PanelChoice choose_panel(const PanelData& data, PanelSearch& search, std::size_t size);

}  // namespace prognosa
