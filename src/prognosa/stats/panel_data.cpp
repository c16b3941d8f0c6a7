#include "prognosa/stats/panel_data.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "prognosa/numeric/sort.h"

namespace prognosa {

Standardisation Standardisation::of(const std::vector<double>& column, std::span<const Row> rows) {
  std::vector<double> values = take(column, rows);
  std::erase_if(values, is_missing);
  if (std::ranges::adjacent_find(values, std::not_equal_to()) == values.end()) return {};
  const auto count = static_cast<double>(values.size());
  Standardisation scale;
  for (const double value : values) scale.mean += value / count;
  for (const double value : values) scale.sd += (value - scale.mean) * (value - scale.mean);
  scale.sd = std::sqrt(scale.sd / count);
  return scale;
}

PanelVisits::PanelVisits(std::span<const std::vector<double>* const> candidates,
                         std::span<const Standardisation> scales, const Outcomes& outcomes, std::vector<Row> rows,
                         std::span<const double> horizons)
    : exact(candidates.size()), single(candidates.size()), present(candidates.size()), tail(candidates.size()) {
  rows = take(rows, sorted_order(take(outcomes.time, rows)));
  std::ranges::reverse(std::ranges::stable_partition(rows, [&](Row row) { return outcomes.died[row] != 0; }));
  const double longest = std::ranges::max(outcomes.time);
  for (const double horizon : horizons) {
    const auto end_of = [&](auto holds) {
      return static_cast<std::size_t>(std::ranges::partition_point(rows, holds) - rows.begin());
    };
    const std::size_t deaths =
        end_of([&](Row row) { return outcomes.died[row] != 0 && outcomes.time[row] <= horizon; });
    // Where follow-up stops at the horizon, those censored on that day are the living.
    const std::size_t known = end_of([&](Row row) {
      return outcomes.died[row] != 0 || outcomes.time[row] > horizon ||
             (outcomes.time[row] == longest && longest == horizon);
    });
    classes.push_back({{0, deaths}, {deaths, known}});
  }
  const std::size_t words = (rows.size() + 63) / 64;
  parallel_for(candidates.size(), [&](std::size_t c) {
    exact[c] = take(*candidates[c], rows);
    single[c].resize(words * 64);
    present[c].resize(words);
    double squares = 0;
    double fourths = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) {
      exact[c][i] = (exact[c][i] - scales[c].mean) / scales[c].sd;
      const bool has_value = !is_missing(exact[c][i]);
      single[c][i] = has_value ? static_cast<float>(std::clamp(exact[c][i], -1e15, 1e15)) : 0;
      present[c][i / 64] |= static_cast<std::uint64_t>(has_value) << (i % 64);
      const double square = static_cast<double>(single[c][i]) * single[c][i];
      squares += square;
      fourths += square * square;
    }
    tail[c] = std::sqrt(fourths / squares);
  });
}

std::vector<std::uint64_t> PanelVisits::complete(std::span<const std::uint16_t> wanted) const {
  std::vector<std::uint64_t> marks = present[wanted.front()];
  for (const std::uint16_t c : wanted.subspan(1))
    std::ranges::transform(marks, present[c], marks.begin(), std::bit_and());
  return marks;
}

std::vector<Classes> PanelVisits::classes_among(std::span<const std::uint64_t> marks) const {
  const auto count = [](std::uint64_t word) { return static_cast<std::size_t>(std::popcount(word)); };
  std::vector<std::size_t> before_word(marks.size() + 1);
  for (std::size_t w = 0; w < marks.size(); ++w) before_word[w + 1] = before_word[w] + count(marks[w]);
  const auto before = [&](std::size_t row) {
    return before_word[row / 64] + (row % 64 == 0 ? 0 : count(marks[row / 64] << (64 - row % 64)));
  };
  std::vector<Classes> among;
  for (const Classes& all : classes)
    among.push_back({{0, before(all.deaths.end)}, {before(all.deaths.end), before(all.living.end)}});
  return among;
}

}  // namespace prognosa
