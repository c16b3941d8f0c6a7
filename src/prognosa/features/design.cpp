#include "prognosa/features/design.h"

#include <algorithm>
#include <array>

#include "prognosa/numeric/kernels.h"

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

std::vector<double> Design::column_means() const {
  const Shards shards(rows, 4096);
  const std::vector<double> shares(block_rows, 1.0 / static_cast<double>(rows));
  std::vector<Matrix> parts(shards.size());
  parallel_for(shards.size(), [&](std::size_t shard) {
    parts[shard] = Matrix(1, columns.size());
    fill_in_blocks(*this, shards[shard], [&](IndexRange range, const Matrix& block) {
      add_weighted_rows(block.block(0, range.size()), shares.data(), parts[shard].row(0).data());
    });
  });
  for (const Matrix& part : std::span(parts).subspan(1)) parts[0] += part;
  const std::span<const double> means = parts[0].row(0).first(columns.size());
  return {means.begin(), means.end()};
}

}  // namespace prognosa
