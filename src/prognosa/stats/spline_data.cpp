#include "prognosa/stats/spline_data.h"

#include <boost/unordered/unordered_flat_set.hpp>

#include <algorithm>
#include <bit>
#include <cmath>

namespace prognosa {
namespace {

/// Numbers distinct keys of a fixed length, in order of first appearance.
class KeyIndex {
 public:
  explicit KeyIndex(std::size_t length) : keys_(0, length), seen_(0, Hash{&keys_}, Equal{&keys_}) {}
  KeyIndex(const KeyIndex&) = delete;
  KeyIndex& operator=(const KeyIndex&) = delete;

  /// The number of the key that `write` writes.
  template <class Write>
  Row find_or_add(Write write) {
    const auto next = static_cast<Row>(seen_.size());
    keys_.resize_rows(next + 1);
    write(keys_.row(next));
    return *seen_.insert(next).first;
  }

  std::size_t size() const { return seen_.size(); }
  std::span<const double> key(Row number) const { return keys_.row(number); }

 private:
  struct Hash {
    const Matrix* keys;
    std::size_t operator()(Row row) const {
      std::uint64_t hash = 0;
      for (const double value : keys->row(row).first(keys->cols())) {
        hash = std::rotl((hash ^ std::bit_cast<std::uint64_t>(value)) * 0x9E3779B97F4A7C15U, 29);
      }
      return hash;
    }
  };
  struct Equal {
    const Matrix* keys;
    bool operator()(Row a, Row b) const {
      return std::ranges::equal(keys->row(a).first(keys->cols()), keys->row(b).first(keys->cols()));
    }
  };

  Matrix keys_;
  boost::unordered_flat_set<Row, Hash, Equal> seen_;
};

enum class RowKind : std::uint8_t { censored, died, entered };

}  // namespace

SplineData::SplineData(const Outcomes& outcomes, const ColumnSource& source, std::vector<std::size_t> varying_columns)
    : varying(std::move(varying_columns)), exit_row(outcomes.size()), entry_row(outcomes.entry.size(), no_level) {
  constexpr std::size_t block_rows = 128;
  KeyIndex index(2 + source.columns);  // the kind, the time, and the columns
  Matrix block(block_rows, source.columns);
  for (Row row = 0; row < outcomes.size(); ++row) {
    if (row % block_rows == 0) source.fill({row, std::min(outcomes.size(), row + block_rows)}, block);
    const auto add = [&](RowKind kind, double time, double row_weight) {
      const Row merged = index.find_or_add([&](std::span<double> key) {
        key[0] = static_cast<double>(kind);
        key[1] = time;
        for (std::size_t j = 0; j < source.columns; ++j) key[2 + j] = block(row % block_rows, j);
      });
      if (merged == weight.size()) weight.push_back(0);
      weight[merged] += row_weight;
      return merged;
    };
    exit_row[row] =
        add(outcomes.died[row] != 0 ? RowKind::died : RowKind::censored, outcomes.time[row], outcomes.weight_of(row));
    if (!outcomes.enters_late(row)) continue;
    entry_row[row] = static_cast<std::int32_t>(add(RowKind::entered, outcomes.entry[row], -outcomes.weight_of(row)));
  }

  x = Matrix(index.size(), source.columns);
  slope_of.resize(index.size());
  KeyIndex slopes(1 + varying.size());
  for (Row row = 0; row < index.size(); ++row) {
    died.push_back(index.key(row)[0] == static_cast<double>(RowKind::died) ? 1 : 0);
    log_time.push_back(std::log(index.key(row)[1]));
    std::ranges::copy(index.key(row).subspan(2, source.columns), x.row(row).begin());
    if (died.back() == 0) continue;
    slope_of[row] = slopes.find_or_add([&](std::span<double> key) {
      key[0] = log_time[row];
      for (std::size_t v = 0; v < varying.size(); ++v) key[1 + v] = x(row, varying[v]);
    });
    if (slope_of[row] == slope_row.size()) {
      slope_row.push_back(row);
      slope_weight.push_back(0);
    }
    slope_weight[slope_of[row]] += weight[row];
  }
}

}  // namespace prognosa
