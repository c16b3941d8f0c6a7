#pragma once

#include <string>
#include <vector>

#include "prognosa/base/column.h"

namespace prognosa {

/// A column's distribution, coarse enough to tell of no one row.
struct Binned {
  /// Up to ten bins of at least 20 values each, cut at rounded centiles, or one for each level that 11 rows have.
  static Binned of(const Column& column);

  /// How many of another column's values fall in each bin.
  std::vector<double> counts_in(const Column& column) const;

  std::string name;
  std::vector<double> cuts;         ///< A bin ends with its cut, and the last has none.
  std::vector<std::string> levels;  ///< Commonest first. The last bin is all the others.
  std::vector<double> shares;       ///< Of the known values. Empty if those were too few.
  double missing_share = 0;
  double median = missing;
};

/// How far some counts are from the shares of a reference sample.
struct Shift {
  /// The population stability index, `sum (a - b) log(a / b)`, with half a value added to each bin.
  double index = missing;

  /// Twice the lesser of two p-values: of a trend over the bins (Cochran-Armitage), and of any difference (G test).
  double p = missing;
};

Shift shift_between(std::span<const double> counts, std::span<const double> shares, double reference_size,
                    bool is_ordered);

}  // namespace prognosa
