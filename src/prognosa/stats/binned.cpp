#include "prognosa/stats/binned.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/numeric/distributions.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t least_per_bin = 20;
constexpr std::size_t least_per_level = 11;
constexpr int digits = 3;

double sum_of(std::span<const double> values) { return std::reduce(values.begin(), values.end()); }

double trend_p(std::span<const double> counts, std::span<const double> pooled, double size, double reference_size) {
  double mean = 0;
  double square = 0;
  double own = 0;
  double below = 0;
  for (std::size_t b = 0; b < counts.size(); ++b) {
    const double rank = below + pooled[b] / 2;
    below += pooled[b];
    mean += pooled[b] * rank;
    square += pooled[b] * rank * rank;
    own += counts[b] / size * rank;
  }
  const double variance = (square - mean * mean) / size * reference_size / (size + reference_size);
  return variance > 0 ? chi_squared_p_value((own - mean) * (own - mean) / variance, 1) : 1;
}

}  // namespace

Binned Binned::of(const Column& column) {
  Binned binned{.name = column.name};
  if (column.is_text) {
    const std::vector<std::size_t> counts = level_counts(column);
    std::vector<Row> common = rows_where(counts.size(), [&](Row level) { return counts[level] >= least_per_level; });
    std::ranges::stable_sort(common, std::greater(), [&](Row level) { return counts[level]; });
    binned.levels = take(column.levels, common);
  } else if (const std::vector<double> sorted = sorted_known(column.numbers); sorted.size() >= least_per_bin) {
    const std::size_t bins = std::min<std::size_t>(10, sorted.size() / least_per_bin);
    for (std::size_t b = 1; b < bins; ++b)
      binned.cuts.push_back(to_significant_digits(sorted[sorted.size() * b / bins], digits));
    binned.cuts.erase(std::ranges::unique(binned.cuts).begin(), binned.cuts.end());
    binned.median = to_significant_digits(sorted[sorted.size() / 2], digits);
  }
  const std::vector<double> counts = binned.counts_in(column);
  const double known = sum_of(counts);
  binned.missing_share = to_significant_digits(1 - known / static_cast<double>(column.size()), digits);
  if (binned.levels.empty() && is_missing(binned.median)) return binned;
  for (const double count : counts) binned.shares.push_back(to_significant_digits(count / known, digits));
  return binned;
}

std::vector<double> Binned::counts_in(const Column& column) const {
  std::vector<double> counts(cuts.size() + levels.size() + 1);
  for (const double value : column.numbers) {
    if (!is_missing(value)) ++counts[static_cast<std::size_t>(std::ranges::lower_bound(cuts, value) - cuts.begin())];
  }
  const std::vector<std::size_t> by_level = level_counts(column);
  for (std::size_t level = 0; level < by_level.size(); ++level) {
    const std::int32_t bin = find_level(levels, column.levels[level]);
    counts[bin == no_level ? levels.size() : bin] += static_cast<double>(by_level[level]);
  }
  return counts;
}

Shift shift_between(std::span<const double> counts, std::span<const double> shares, double reference_size,
                    bool is_ordered) {
  const double size = sum_of(counts);
  if (size == 0 || reference_size == 0 || shares.empty()) return {};
  const double all_shares = sum_of(shares);  // they are rounded
  Shift shift{.index = 0};
  std::vector<double> pooled;
  double g = 0;
  double bins = 0;
  const auto add_to_g = [&](double seen, double expected) { g += seen > 0 ? 2 * seen * std::log(seen / expected) : 0; };
  for (std::size_t b = 0; b < counts.size(); ++b) {
    const double reference = shares[b] / all_shares * reference_size;
    pooled.push_back((counts[b] + reference) / (size + reference_size));
    if (pooled[b] == 0) continue;
    ++bins;
    add_to_g(counts[b], pooled[b] * size);
    add_to_g(reference, pooled[b] * reference_size);
    const double own = (counts[b] + 0.5) / (size + 0.5 * static_cast<double>(counts.size()));
    const double theirs = (reference + 0.5) / (reference_size + 0.5 * static_cast<double>(counts.size()));
    shift.index += (own - theirs) * std::log(own / theirs);
  }
  const double of_any = bins > 1 ? chi_squared_p_value(std::max(g, 0.0), bins - 1) : 1;
  // The trend's normal approximation needs several bins that share the values, and two have nothing to add to G.
  const bool has_trend = is_ordered && bins > 2 && std::ranges::max(pooled) < 0.8;
  shift.p = has_trend ? std::min(1.0, 2 * std::min(of_any, trend_p(counts, pooled, size, reference_size))) : of_any;
  return shift;
}

}  // namespace prognosa
