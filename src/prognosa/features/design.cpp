#include "prognosa/features/design.h"

#include <algorithm>
#include <array>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {
namespace {

constexpr std::size_t block_rows = 128;

/// Calls `use(i, value)` for the part's value in each row of `range`.
template <class Use>
void for_each_value(const Design::Variable& variable, std::size_t index, IndexRange range, Use use) {
  if (variable.columns.empty()) {
    const std::int32_t* codes = variable.codes.data() + range.begin;
    const auto level = static_cast<std::int32_t>(index);
    for (std::size_t i = 0; i < range.size(); ++i)
      use(i, codes[i] < 0 ? missing : static_cast<double>(codes[i] == level));
  } else {
    const double* values = variable.columns[index]->numbers.data() + range.begin;
    for (std::size_t i = 0; i < range.size(); ++i) use(i, values[i]);
  }
}

void fill_in_blocks(const Design& design, IndexRange rows, const std::function<void(IndexRange, const Matrix&)>& work) {
  Matrix block(block_rows, design.columns.size());
  for (std::size_t begin = rows.begin; begin < rows.end; begin += block_rows) {
    const IndexRange range{begin, std::min(rows.end, begin + block_rows)};
    design.fill(range, block);
    work(range, block);
  }
}

}  // namespace

void Design::fill(IndexRange range, Matrix& block) const {
  const std::size_t stride = block.stride();
  for (std::size_t j = 0; j < columns.size(); ++j) {
    double* out = &block(0, j);
    const std::vector<DesignColumn::Part>& parts = columns[j].parts;
    for (std::size_t p = 0; p < parts.size(); ++p) {
      const double centre = p + 1 == parts.size() ? columns[j].centre : 0;
      const Variable& variable = variables[parts[p].variable];
      if (p == 0) {
        for_each_value(variable, parts[p].index, range, [=](std::size_t i, double x) { out[i * stride] = x - centre; });
      } else {
        for_each_value(variable, parts[p].index, range,
                       [=](std::size_t i, double x) { out[i * stride] = out[i * stride] * x - centre; });
      }
    }
  }
  if (gaps) gaps->fill(block, range.size());
}

ColumnSource Design::source() const {
  return {columns.size(), [this](IndexRange range, Matrix& block) { fill(range, block); }};
}

void Design::for_each_block(const std::function<void(IndexRange, const Matrix&)>& work) const {
  parallel_blocks(rows, 32 * block_rows, [&](IndexRange range) { fill_in_blocks(*this, range, work); });
}

Matrix Design::matrix() const {
  Matrix whole = Matrix::unfilled(rows, columns.size());
  for_each_block([&](IndexRange range, const Matrix& block) {
    std::copy_n(block.row(0).data(), range.size() * block.stride(), whole.row(range.begin).data());
  });
  return whole;
}

std::vector<double> Design::linear_predictor(std::span<const double> coefficients) const {
  std::vector<double> padded(columns.size() + Matrix::padding);
  std::ranges::copy(coefficients, padded.begin());
  std::vector<double> sums(rows);
  for_each_block([&](IndexRange range, const Matrix& x) {
    multiply_rows(x.block(0, range.size()), padded.data(), &sums[range.begin]);
  });
  return sums;
}

std::vector<double> Design::column_means() const {
  const Shards shards(rows, 4096);
  std::vector<Matrix> parts(shards.size());  // sums, then counts
  parallel_for(shards.size(), [&](std::size_t shard) {
    parts[shard] = Matrix(2, columns.size());
    const std::span<double> sums = parts[shard].row(0);
    const std::span<double> counts = parts[shard].row(1);
    fill_in_blocks(*this, shards[shard], [&](IndexRange range, const Matrix& block) {
      for (std::size_t i = 0; i < range.size(); ++i) {
        const std::span<const double> row = block.row(i);
        for (std::size_t j = 0; j < row.size(); ++j) {
          sums[j] += is_missing(row[j]) ? 0 : row[j];
          counts[j] += is_missing(row[j]) ? 0 : 1;
        }
      }
    });
  });
  const Matrix totals = sum_of(std::move(parts));
  std::vector<double> means(columns.size());
  for (std::size_t j = 0; j < means.size(); ++j) means[j] = totals(0, j) / std::max(1.0, totals(1, j));
  return means;
}

}  // namespace prognosa
