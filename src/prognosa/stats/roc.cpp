#include "prognosa/stats/roc.h"

#include <array>

namespace prognosa {

Roc roc_curve(const HorizonSample& sample, const PreparedRisks& model, std::span<const double> weights) {
  constexpr double spacing = 0.02;
  if (!sample.has_living() || sample.deaths.empty()) return {};
  std::array<double, 2> totals{};  // of the living, then the deaths
  for (std::size_t row = 0; row < sample.size(); ++row) totals[sample.died(row) ? 1 : 0] += weights[row];
  Roc roc{.points = {{0, 1}}};
  std::array<double, 2> flagged{};
  double best = -infinity;
  for (std::size_t i = model.order.size(); i-- > 0;) {
    const Row row = model.order[i];
    flagged[sample.died(row) ? 1 : 0] += weights[row];
    if (i > 0 && model.risk[model.order[i - 1]] == model.risk[row]) continue;
    const RocPoint point{flagged[1] / totals[1], 1 - flagged[0] / totals[0]};
    if (point.sensitivity + point.specificity > best + 1e-12) {
      best = point.sensitivity + point.specificity;
      roc.cutoff = model.risk[row];
    }
    const RocPoint& last = roc.points.back();
    if (i == 0 || point.sensitivity - last.sensitivity + last.specificity - point.specificity >= spacing)
      roc.points.push_back(point);
  }
  roc.at_cutoff = classify(sample, model, weights, roc.cutoff);
  return roc;
}

}  // namespace prognosa
