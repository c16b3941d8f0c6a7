#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// Right-censored follow-up, one entry a row.
struct Outcomes {
  std::vector<double> time;
  std::vector<std::uint8_t> died;
  std::vector<std::int32_t> stratum;  ///< Empty for one stratum.
  std::size_t strata = 1;
  std::vector<double> entry;   ///< A row is at risk only after this time. Empty if all are from the start.
  std::vector<double> weight;  ///< Empty if all are 1.

  std::size_t size() const { return time.size(); }
  std::size_t stratum_of(Row row) const { return stratum.empty() ? 0 : static_cast<std::size_t>(stratum[row]); }
  std::size_t deaths() const;
  double weight_of(Row row) const { return weight.empty() ? 1 : weight[row]; }
  bool enters_late(Row row) const { return !entry.empty() && entry[row] > 0; }

  /// Whether the row has some weight and some time at risk.
  bool is_observed(Row row) const { return weight_of(row) > 0 && !(enters_late(row) && entry[row] >= time[row]); }

  /// Weights that are not whole cannot be counts, so they need a robust variance, as in `coxph`.
  bool has_sampling_weights() const;

  /// Censors everybody who is followed past `limit`.
  void censor_at(double limit);
};

Outcomes take(const Outcomes& outcomes, std::span<const Row> rows);

/// Makes times that differ only by rounding equal to the least of them, with the tolerance of `survival::aeqSurv`.
void merge_near_ties(std::vector<double>& times);

/// The rows by stratum, then by time, with deaths before tied censorings.
std::vector<Row> order_by_time(const Outcomes& outcomes);

}  // namespace prognosa
