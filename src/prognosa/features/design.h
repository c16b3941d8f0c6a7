#pragma once

#include <string>
#include <vector>

#include "prognosa/features/gap_filler.h"
#include "prognosa/features/input.h"
#include "prognosa/numeric/matrix.h"
#include "prognosa/stats/cox_design.h"

namespace prognosa {

/// The code of a level that the training snapshots did not have.
inline constexpr std::int32_t unseen_level = -2;

/// A column of a model matrix: a product of parts of variables.
struct DesignColumn {
  struct Part {
    std::size_t variable;
    std::size_t index;  ///< A level of a factor, or else a column of the variable.
  };

  std::string name;
  std::size_t term = 0;
  std::vector<Part> parts;
  double centre = 0;  ///< Its mean over the training snapshots.
};

/// The model matrix of some snapshots. It is worked out a block at a time, and never held whole.
struct Design {
  struct Variable {
    std::vector<SharedColumn> columns;  ///< Empty for a factor.
    std::vector<std::int32_t> codes;    ///< Into the encoding's levels.
  };

  std::size_t rows = 0;
  std::vector<Variable> variables;
  std::vector<DesignColumn> columns;
  std::shared_ptr<const GapFiller> gaps;

  /// Writes the centred columns of `range` into the first rows of `block`. Without `gaps`, a missing value stays
  /// missing.
  void fill(IndexRange range, Matrix& block) const;

  /// Keeps a reference to this design.
  ColumnSource source() const;

  /// Calls `work` on blocks of the matrix, in parallel.
  void for_each_block(const std::function<void(IndexRange, const Matrix&)>& work) const;

  Matrix matrix() const;
  std::vector<double> linear_predictor(std::span<const double> coefficients) const;

  /// Each over the rows that have it.
  std::vector<double> column_means() const;
};

}  // namespace prognosa
