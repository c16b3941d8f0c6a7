#include "prognosa/stats/classification.h"

namespace prognosa {

Classification classify(const HorizonSample& sample, const PreparedRisks& model, std::span<const double> weights,
                        double threshold) {
  if (!sample.has_living()) return {};
  double true_positive = 0;
  double false_positive = 0;
  double true_negative = 0;
  double false_negative = 0;
  double flagged = 0;
  for (std::size_t row = 0; row < sample.size(); ++row) {
    if (model.risk[row] >= threshold) {
      (sample.died(row) ? true_positive : false_positive) += weights[row];
      ++flagged;
    } else {
      (sample.died(row) ? false_negative : true_negative) += weights[row];
    }
  }
  const auto rows = static_cast<double>(sample.size());
  const bool has_odds = !model.is_score && threshold < 1;
  return {
      .sensitivity = true_positive / (true_positive + false_negative),
      .specificity = true_negative / (true_negative + false_positive),
      .ppv = true_positive / (true_positive + false_positive),
      .npv = true_negative / (true_negative + false_negative),
      .accuracy = (true_positive + true_negative) / (true_positive + true_negative + false_positive + false_negative),
      .net_benefit = has_odds ? (true_positive - false_positive * threshold / (1 - threshold)) / rows : missing,
      .flagged = flagged / rows};
}

}  // namespace prognosa
