#pragma once

#include "prognosa/stats/panel_data.h"

namespace prognosa {

enum class Care : std::uint8_t { coarse, fine };

/// Finds an AUC that a panel's exact one does not pass, at a small part of the cost.
///
/// It takes Newton steps in single precision until they are small, and counts the scores in a histogram. A death then
/// wins against every living row that it comes within the fit's remaining error of.
class PanelScreen {
 public:
  /// Keeps a reference to `data`.
  explicit PanelScreen(const PanelData& data) : data_(data) {}

  /// Gathers the panel's complete visits.
  void load(const Panel& panel);

  /// Of the loaded panel: missing if it has no AUC, and 1 if the steps do not settle. Improves `coefficients`.
  double highest_auc(std::size_t horizon, Care care, PanelCoefficients& coefficients);

 private:
  struct Gathered {
    void load(const PanelVisits& visits, const Panel& panel);

    std::vector<Classes> classes;
    std::vector<float> values;
    boost::container::static_vector<const float*, widest_panel> starts;
    std::span<const float* const> columns() const { return {starts.data(), starts.size()}; }
  };

  struct Step {
    double move;    ///< About the most that it changed the log odds of rows that matter to the fit.
    double length;  ///< Of its slopes.
    double spread;  ///< Of the log odds.
  };

  Step take_step(const Classes& classes, PanelCoefficients& coefficients) const;
  double count_wins(const Classes& classes, const PanelCoefficients& coefficients, double spread, double margin,
                    std::size_t bins);

  const PanelData& data_;
  Panel panel_;
  Gathered fitting_;
  Gathered selecting_;
  std::vector<std::uint32_t> counts_;
};

}  // namespace prognosa
