#pragma once

#include <optional>
#include <span>
#include <vector>

#include "prognosa/stats/metric.h"
#include "prognosa/stats/outcomes.h"

namespace prognosa {

/// Outcomes as they stand at a horizon. Rows are in `order_by_time`, so the living come last.
struct HorizonSample {
  /// Keeps a reference to `sorted`.
  HorizonSample(const Outcomes& sorted, double horizon);

  std::size_t size() const { return outcomes.size(); }
  bool has_living() const { return first_living < size(); }
  bool died(std::size_t row) const { return row < first_living && outcomes.died[row] != 0; }

  const Outcomes& outcomes;
  double horizon;

  /// Where nobody is followed past the horizon, those censored exactly at it count as living.
  std::size_t first_living;
  std::vector<Row> deaths;  ///< The rows that die by the horizon.
};

/// A Cox model of the outcomes, censored at the horizon, on columns made from `log(-log(1 - risk))`.
struct CalibrationModel {
  std::vector<std::vector<double>> columns;  ///< One or two, centred.
  std::vector<double> coefficients;
};

/// One model's risks for a sample, with all that can be worked out once for every resample.
struct PreparedRisks {
  /// A score on any scale has only the rank metrics.
  PreparedRisks(const HorizonSample& sample, std::vector<double> risks, bool on_any_scale,
                std::span<const Metric> metrics, bool needs_order = true);

  std::vector<double> risk;
  bool is_score;
  std::vector<Row>
      order;  ///< The rows by rising risk. Empty, like `rank`, if neither the caller nor a metric needs it.

  /// Rows that compare alike with every death share a rank. Odd ranks are the deaths' own risks.
  std::vector<Row> rank;
  std::size_t ranks = 1;

  /// Absent if not asked for, or if there is no finite fit.
  std::optional<CalibrationModel> line;
  std::optional<CalibrationModel> curve;
};

struct CurvePoint {
  double predicted;
  double observed;
};

/// The smooth calibration curve behind the ICI (Austin, Harrell and van Klaveren 2020), between the 2nd and
/// 98th centiles of risk. Empty if it has no finite fit. `model` has its `order`.
std::vector<CurvePoint> calibration_curve(const HorizonSample& sample, const PreparedRisks& model);

}  // namespace prognosa
