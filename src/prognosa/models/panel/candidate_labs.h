#pragma once

#include "prognosa/features/terms.h"
#include "prognosa/models/model.h"
#include "prognosa/stats/panel_data.h"

namespace prognosa {

/// What panels are made of, in the order of their labels.
struct CandidateLabs {
  /// The training's `--terms`, or else the measurements that half of the `points` have. It leaves out any that does not
  /// vary over the `fitting` rows.
  CandidateLabs(const Training& training, const Points& points, std::span<const Row> fitting, double max_age,
                const Context& context);

  /// The panel as `a+b+c`, and as a formula, which has backticks where names need them.
  std::string text(const Panel& panel) const;
  std::string formula(const Panel& panel) const;

  /// The rows that have the whole panel.
  std::vector<Row> complete_rows(const Panel& panel) const;

  std::vector<std::string> labels;
  std::vector<const std::vector<double>*> values;
  std::vector<Standardisation> scales;

 private:
  Frame frame_;
  std::vector<std::string> sources_;
};

}  // namespace prognosa
