#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace prognosa {

enum class Metric : std::uint8_t {
  auc,
  brier,
  ipa,
  scaled_brier,
  discrimination_slope,
  c_harrell,
  c_uno,
  oe_ratio,
  calibration_slope,
  ici,
  c_antolini,
  ibs
};

/// In the order of the enumeration.
inline constexpr std::array<std::string_view, 12> metric_names{
    "auc",        "brier", "ipa",      "scaled_brier",      "discrimination_slope",
    "c_harrell",  "c_uno", "oe_ratio", "calibration_slope", "ici",
    "c_antolini", "ibs"};

inline std::string_view name_of(Metric metric) { return metric_names.at(static_cast<std::size_t>(metric)); }

/// Whether the metric needs only the order of the risks, so that a score on any scale has it.
inline bool is_rank_metric(Metric metric) {
  return metric == Metric::auc || metric == Metric::c_harrell || metric == Metric::c_uno;
}

/// Whether the metric is of whole curves, and has no horizon.
inline bool is_curve_metric(Metric metric) { return metric == Metric::c_antolini || metric == Metric::ibs; }

/// Whether the metric is from 0 to 1.
inline bool is_share(Metric metric) {
  return is_rank_metric(metric) || is_curve_metric(metric) || metric == Metric::brier || metric == Metric::ici;
}

}  // namespace prognosa
