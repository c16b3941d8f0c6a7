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

  std::size_t size() const { return time.size(); }
  std::size_t stratum_of(Row row) const { return stratum.empty() ? 0 : static_cast<std::size_t>(stratum[row]); }
  std::size_t deaths() const;

  /// Censors everybody who is followed past `limit`.
  void censor_at(double limit);
};

Outcomes take(const Outcomes& outcomes, std::span<const Row> rows);

/// Makes times that differ only by rounding equal to the least of them, with the tolerance of `survival::aeqSurv`.
void merge_near_ties(std::vector<double>& times);

/// The rows by stratum, then by time, with deaths before tied censorings.
std::vector<Row> order_by_time(const Outcomes& outcomes);

}  // namespace prognosa
