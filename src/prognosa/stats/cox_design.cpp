#include "prognosa/stats/cox_design.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace prognosa {

ColumnSource column_source(const std::vector<std::vector<double>>& columns) {
  return {columns.size(), [&columns](IndexRange rows, Matrix& block) {
            for (std::size_t j = 0; j < columns.size(); ++j) {
              for (std::size_t i = 0; i < rows.size(); ++i) block(i, j) = columns[j][rows.begin + i];
            }
          }};
}

Expansion Expansion::identity(std::size_t columns) {
  Expansion expansion{.column = std::vector<std::size_t>(columns), .factor = Matrix(1, columns)};
  std::iota(expansion.column.begin(), expansion.column.end(), 0);
  std::fill_n(expansion.factor.row(0).begin(), columns, 1.0);
  return expansion;
}

void Expansion::add_to(Matrix& total, const Matrix& by_column, std::size_t stratum) const {
  const std::span<const double> own = factors(stratum);
  for (std::size_t i = 0; i < total.rows(); ++i) {
    for (std::size_t j = 0; j < total.rows(); ++j) total(i, j) += own[i] * own[j] * by_column(column[i], column[j]);
  }
}

Matrix Expansion::column_effects(std::span<const double> coefficients, std::size_t columns) const {
  Matrix effects(factor.rows(), columns);
  for (std::size_t stratum = 0; stratum < factor.rows(); ++stratum) {
    for (std::size_t j = 0; j < size(); ++j) effects(stratum, column[j]) += factor(stratum, j) * coefficients[j];
  }
  return effects;
}

CoxDesign::CoxDesign(const RiskSets& sets, const ColumnSource& source, Expansion coefficient_expansion)
    : x(Matrix::unfilled(sets.size(), source.columns)),
      expansion(std::move(coefficient_expansion)),
      largest(source.columns),
      mean_square(source.columns) {
  constexpr std::size_t block_rows = 128;
  constexpr Row unused = std::numeric_limits<Row>::max();
  std::vector<Row> position(sets.source_rows, unused);
  for (Row i = 0; i < sets.size(); ++i) position[sets.row[i]] = i;  // a row's exit comes after its entry

  // Reading in source order and scattering whole rows misses the cache far less than gathering columns would.
  const Shards shards(sets.source_rows, 4096);
  Matrix shard_largest(shards.size(), x.cols());
  Matrix shard_squares(shards.size(), x.cols());
  parallel_for(shards.size(), [&](std::size_t shard) {
    Matrix block(block_rows, x.cols());
    std::vector<double> most(x.stride());
    std::vector<double> squares(x.stride());
    for (std::size_t begin = shards[shard].begin; begin < shards[shard].end; begin += block_rows) {
      const IndexRange rows{begin, std::min(shards[shard].end, begin + block_rows)};
      source.fill(rows, block);
      for (std::size_t i = 0; i < rows.size(); ++i) {
        if (position[begin + i] == unused) continue;
        const std::span<const double> values = block.row(i);
        std::ranges::copy(values, x.row(position[begin + i]).begin());
        for (std::size_t j = 0; j < values.size(); ++j) {
          most[j] = std::max(most[j], std::abs(values[j]));
          squares[j] += values[j] * values[j];
        }
      }
    }
    std::ranges::copy(most, shard_largest.row(shard).begin());
    std::ranges::copy(squares, shard_squares.row(shard).begin());
  });
  for (std::size_t i = 0; i < sets.weight.size(); ++i) {
    if (position[sets.row[i]] != i) std::ranges::copy(x.row(position[sets.row[i]]), x.row(i).begin());
  }
  for (std::size_t shard = 0; shard < shards.size(); ++shard) {
    for (std::size_t j = 0; j < x.cols(); ++j) {
      largest[j] = std::max(largest[j], shard_largest(shard, j));
      mean_square[j] += shard_squares(shard, j) / static_cast<double>(std::max<std::size_t>(1, sets.size()));
    }
  }
}

}  // namespace prognosa
