#include "prognosa/stats/outcomes.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "prognosa/numeric/sort.h"

namespace prognosa {

std::size_t Outcomes::deaths() const { return static_cast<std::size_t>(std::ranges::count(died, 1)); }

void Outcomes::censor_at(double limit) {
  for (std::size_t row = 0; row < size(); ++row) {
    if (time[row] <= limit) continue;
    time[row] = limit;
    died[row] = 0;
  }
}

Outcomes take(const Outcomes& outcomes, std::span<const Row> rows) {
  const auto of_rows = [&](const auto& values) { return values.empty() ? values : take(values, rows); };
  return {.time = take(outcomes.time, rows),
          .died = take(outcomes.died, rows),
          .stratum = of_rows(outcomes.stratum),
          .strata = outcomes.strata,
          .entry = of_rows(outcomes.entry),
          .weight = of_rows(outcomes.weight)};
}

bool Outcomes::has_sampling_weights() const {
  return std::ranges::any_of(weight, [](double value) { return value != std::floor(value); });
}

void merge_near_ties(std::vector<double>& times) {
  // Whole days and months are multiples of 1/16, and so are exact.
  const auto is_exact = [](double time) {
    return std::abs(time) < 1e6 && time * 16 == static_cast<double>(static_cast<std::int64_t>(time * 16));
  };
  if (std::ranges::all_of(times, is_exact)) return;

  const std::vector<Row> order = sorted_order(times);
  const std::vector<double> sorted = take(times, order);
  double sum = 0;
  double distinct = 0;
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i > 0 && sorted[i] == sorted[i - 1]) continue;
    sum += std::abs(sorted[i]);
    ++distinct;
  }
  const double tolerance = std::sqrt(std::numeric_limits<double>::epsilon()) * std::max(1.0, sum / distinct);
  for (std::size_t i = 1; i < sorted.size(); ++i) {
    if (sorted[i] - sorted[i - 1] <= tolerance) times[order[i]] = times[order[i - 1]];
  }
}

std::vector<Row> order_by_time(const Outcomes& outcomes) {
  std::vector<Row> deaths_first = group_by_key(all_rows(outcomes.size()), outcomes.died, 2);
  std::ranges::rotate(deaths_first, deaths_first.end() - static_cast<std::ptrdiff_t>(outcomes.deaths()));
  std::vector<Row> order = take(deaths_first, sorted_order(take(outcomes.time, deaths_first)));
  return outcomes.stratum.empty() ? order : group_by_key(order, outcomes.stratum, outcomes.strata);
}

}  // namespace prognosa
