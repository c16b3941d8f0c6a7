#include "prognosa/cohort/units.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/known_labs.h"

namespace prognosa {
namespace {

/// Drops the levels that no record has, or that say there is no unit, and joins those that are spelt alike.
void keep_stated_levels(Column& units) {
  const std::vector<std::size_t> counts = level_counts(units);
  std::vector<std::string> levels;
  std::vector<std::int32_t> new_codes(counts.size(), no_level);
  for (std::size_t level = 0; level < counts.size(); ++level) {
    const std::string& unit = units.levels[level];
    if (counts[level] == 0 || is_missing_code(unit)) continue;
    if (find_level(levels, unit) == no_level) levels.push_back(unit);
    new_codes[level] = find_level(levels, unit);
  }
  if (levels.size() < counts.size()) recode(units.codes, new_codes);
  units.levels = std::move(levels);
}

struct Spread {
  double mean = 0;
  double sd = 0;
  std::size_t distinct = 0;

  explicit Spread(std::span<const double> sorted) {
    const auto count = static_cast<double>(sorted.size());
    mean = std::reduce(sorted.begin(), sorted.end()) / count;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      sd += (sorted[i] - mean) * (sorted[i] - mean);
      distinct += i == 0 || sorted[i] != sorted[i - 1] ? 1 : 0;
    }
    sd = std::sqrt(sd / count);
  }
};

}  // namespace

void settle_units(Series& series, Column units, const Mapping& mapping) {
  keep_stated_levels(units);
  for (const UnitConversion& conversion : mapping.units) {
    const std::int32_t from = find_level(units.levels, conversion.from);
    if (from == no_level || !same_name(conversion.name, series.name)) continue;
    for (std::size_t i = 0; i < units.size(); ++i) series.value[i] *= units.codes[i] == from ? conversion.times : 1;
    units.levels[from] = conversion.to;
    keep_stated_levels(units);
  }
  series.units = units.levels;
  const KnownLab* lab = find_known_lab(series.name);
  if (units.levels.size() < 2 || lab == nullptr) return;
  const std::vector<std::size_t> counts = level_counts(units);
  std::string commonest = units.levels[static_cast<std::size_t>(std::ranges::max_element(counts) - counts.begin())];
  for (const auto& [name, unit] : mapping.usual_units) {
    if (same_name(name, series.name)) commonest = unit;
  }
  std::vector<double> by_unit;
  for (const std::string& unit : units.levels) by_unit.push_back(lab->factor(unit, commonest).value_or(missing));
  const std::vector<double> factors = map_levels(units, by_unit);
  if (std::ranges::any_of(factors, is_missing)) return;
  std::ranges::transform(series.value, factors, series.value.begin(), std::multiplies());
  series.units = {commonest};
}

std::optional<UnitMixture> find_unit_mixture(std::span<const double> sorted) {
  // Split in two, a normal sample has a separation of 1.3 and a uniform one of 1.7.
  constexpr double least_separation = 2.5;
  constexpr double least_ratio = 2;
  constexpr std::size_t fewest_distinct = 8;  // fewer are a score, or a limit of detection
  constexpr std::size_t most_sampled = 100'000;
  if (sorted.empty() || sorted.front() < 0) return std::nullopt;
  const std::size_t step = sorted.size() / most_sampled + 1;
  std::vector<double> logs;
  for (std::size_t i = 0; i < sorted.size(); i += step) {
    if (sorted[i] > 0 && std::isfinite(sorted[i])) logs.push_back(std::log(sorted[i]));
  }
  const auto count = static_cast<double>(logs.size());
  const double mean = std::reduce(logs.begin(), logs.end()) / count;
  std::size_t split = 0;
  double greatest = 0;
  double deviations = 0;
  for (std::size_t below = 1; below < logs.size(); ++below) {
    deviations += logs[below - 1] - mean;
    const double between =
        deviations * deviations / (static_cast<double>(below) * (count - static_cast<double>(below)));
    if (between <= greatest) continue;
    greatest = between;
    split = below;
  }
  if (split == 0) return std::nullopt;
  const Spread lower{std::span(logs).first(split)};
  const Spread upper{std::span(logs).subspan(split)};
  const double gap = upper.mean - lower.mean;
  if (std::min(lower.distinct, upper.distinct) < fewest_distinct || std::exp(gap) < least_ratio ||
      gap < least_separation * (lower.sd + upper.sd))
    return std::nullopt;
  return UnitMixture{std::exp(lower.mean), std::exp(upper.mean), step * std::min(split, logs.size() - split)};
}

}  // namespace prognosa
