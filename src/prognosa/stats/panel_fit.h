#pragma once

#include <optional>

#include "prognosa/stats/panel_data.h"

// One panel at one horizon, in double precision.
namespace prognosa {

/// scikit-learn's `LogisticRegression(C=1, class_weight="balanced")` on the visits that have the whole panel.
/// None if they lack a class.
std::optional<PanelCoefficients> fit_panel(const PanelVisits& visits, const Panel& panel, std::size_t horizon,
                                           const PanelCoefficients& start = {});

struct PanelScore {
  double auc = missing;
  std::size_t snapshots = 0;
};

/// On the visits that have the whole panel, and `also` the whole of another. Ties count a half.
PanelScore score_panel(const PanelVisits& visits, const Panel& panel, std::size_t horizon,
                       const PanelCoefficients& coefficients, const Panel& also = {});

}  // namespace prognosa
