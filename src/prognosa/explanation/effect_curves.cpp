#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/explanation/explanations.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

/// The commonest levels, or centiles from the 5th to the 95th. Those are rounded, so that none is a patient's own
/// value.
std::vector<SwappedInputs::Change> values_to_try(const Column& input) {
  constexpr std::size_t most = 10;
  constexpr std::size_t fewest_in_a_level = 11;  // the risk of a rarer one tells of those patients' outcomes
  std::vector<SwappedInputs::Change> changes;
  if (input.is_text) {
    const std::vector<std::size_t> counts = level_counts(input);
    std::vector<Row> levels = rows_where(counts.size(), [&](Row level) { return counts[level] >= fewest_in_a_level; });
    std::ranges::stable_sort(levels, std::greater(), [&](Row level) { return counts[level]; });
    levels.resize(std::min(levels.size(), most));
    std::ranges::sort(levels);
    for (const Row level : levels) changes.push_back({.level = input.levels[level]});
    return changes;
  }
  std::vector<double> sorted = sorted_known(input.numbers);
  std::vector<double> distinct;
  std::ranges::unique_copy(sorted, std::back_inserter(distinct));
  if (distinct.size() <= most / 2) sorted = std::move(distinct);  // a flag or a score, whose every value matters
  for (std::size_t step = 0; step < most && !sorted.empty(); ++step) {
    const double value = to_significant_digits(sorted[sorted.size() * (2 * step + 1) / (2 * most)], 3);
    if (changes.empty() || changes.back().number != value) changes.push_back({.number = value});
  }
  return changes;
}

}  // namespace

Table effect_curves(const SwappedInputs& swapped, std::span<const std::string> inputs,
                    std::span<const double> horizons) {
  std::vector<Table> parts(inputs.size());
  parallel_for(inputs.size(), [&](std::size_t i) {
    const auto input = std::ranges::find(swapped.inputs, inputs[i], &Column::name);
    for (const SwappedInputs::Change& change : values_to_try(*input)) {
      const std::vector<double> risks = swapped.risks({{input - swapped.inputs.begin(), change}}, horizons);
      for (std::size_t h = 0; h < horizons.size(); ++h) {
        double mean = 0;
        for (std::size_t row = 0; row < swapped.points.size(); ++row)
          mean += risks[row * horizons.size() + h] / static_cast<double>(swapped.points.size());
        parts[i].add_row(
            {{"horizon", horizons[h]}, {"term", inputs[i]}},
            {change.level ? Cell("level", *change.level) : Cell("value", *change.number), {"estimate", mean}});
      }
    }
  });
  Table table("effect_curves", {"horizon", "term", "value", "level", "estimate"});
  for (const Table& part : parts) table.add_rows({}, part);
  return table;
}

}  // namespace prognosa
