#pragma once

#include <span>
#include <vector>

#include "prognosa/features/encoding.h"
#include "prognosa/numeric/splines.h"

namespace prognosa {

/// The coefficients of a landmark model: one for each column, followed by one for each basis function if it varies.
struct EffectLayout {
  static constexpr std::size_t largest_basis = 20;

  EffectLayout(const Encoding& encoding, WendlandBasis effect_basis);

  std::size_t size() const { return column.size(); }
  bool varies(std::size_t design_column) const { return of_column[design_column].size() > 1; }
  bool any_varies() const { return size() > of_column.size(); }

  /// What each coefficient multiplies, for a snapshot at `s` whose columns are `x`.
  void expand(std::span<const double> x, double s, std::span<double> out) const;

  WendlandBasis basis;
  std::vector<std::size_t> column;    ///< By coefficient.
  std::vector<IndexRange> of_column;  ///< The coefficients of each column.
};

}  // namespace prognosa
