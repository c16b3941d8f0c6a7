#pragma once

#include <functional>
#include <span>
#include <vector>

#include "prognosa/numeric/matrix.h"
#include "prognosa/stats/risk_sets.h"

namespace prognosa {

/// Columns that are worked out on demand, a block of rows at a time. They should be near 0 on average.
struct ColumnSource {
  std::size_t columns;

  /// Writes `rows` into the first rows of `block`, leaving its padding alone.
  std::function<void(IndexRange rows, Matrix& block)> fill;
};

/// Columns that are already in memory. They must outlive the source.
ColumnSource column_source(const std::vector<std::vector<double>>& columns);

/// Coefficient `j` multiplies `factor(stratum, j) * x[column[j]]`. An effect that varies between strata thus costs the
/// passes over the rows one column, however many coefficients it has.
struct Expansion {
  std::vector<std::size_t> column;
  Matrix factor;  ///< One row a stratum, or one row for all.

  static Expansion identity(std::size_t columns);
  std::size_t size() const { return column.size(); }
  bool varies() const { return factor.rows() > 1; }
  std::span<const double> factors(std::size_t stratum) const { return factor.row(varies() ? stratum : 0); }

  /// Adds a stratum's vector or symmetric matrix, which is by column, to a total that is by coefficient.
  void add_to(std::span<double> total, std::span<const double> by_column, std::size_t stratum) const {
    const std::span<const double> own = factors(stratum);
    for (std::size_t j = 0; j < size(); ++j) total[j] += own[j] * by_column[column[j]];
  }
  void add_to(Matrix& total, const Matrix& by_column, std::size_t stratum) const;

  /// The effect of each column: one row a stratum, or one row for all.
  Matrix column_effects(std::span<const double> coefficients, std::size_t columns) const;
};

/// The covariates of a Cox model, in the order of its risk sets.
struct CoxDesign {
  CoxDesign(const RiskSets& sets, const ColumnSource& source, Expansion expansion);
  CoxDesign(const RiskSets& sets, const ColumnSource& source)
      : CoxDesign(sets, source, Expansion::identity(source.columns)) {}

  Matrix x;
  Expansion expansion;
  std::vector<double> largest;      ///< Each column's greatest absolute value.
  std::vector<double> mean_square;  ///< Each column's.
};

}  // namespace prognosa
