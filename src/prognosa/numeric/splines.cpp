#include "prognosa/numeric/splines.h"

#include <algorithm>
#include <cmath>
#include <optional>

#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr double heap_share = 0.05;
constexpr std::size_t small_sample = 100;

std::vector<double> distinct(std::vector<double> values) {
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

std::vector<double> even_quantiles(std::span<const double> sorted, double from, double to, std::size_t count) {
  std::vector<double> knots(count);
  for (std::size_t k = 0; k < count; ++k) {
    knots[k] = quantile(sorted, std::lerp(from, to, static_cast<double>(k) / static_cast<double>(count - 1)));
  }
  return knots;
}

/// Where values heap at an end and nowhere between, that end's knot is the next value in.
struct EndKnots {
  std::optional<double> first;
  std::optional<double> last;
  std::span<const double> between;
};

EndKnots step_past_heaps(std::span<const double> sorted, std::span<const double> values) {
  const auto heaped = [&](double value) {
    const auto copies = std::ranges::equal_range(sorted, value).size();
    return static_cast<double>(copies) / static_cast<double>(sorted.size()) >= heap_share;
  };
  EndKnots ends{.between = sorted};
  if (std::ranges::any_of(values.subspan(1, values.size() - 2), heaped)) return ends;
  if (heaped(values.front())) {
    ends.first = values[1];
    ends.between = {std::ranges::upper_bound(ends.between, values[1]), ends.between.end()};
  }
  if (heaped(values.back())) {
    ends.last = values[values.size() - 2];
    ends.between = {ends.between.begin(), std::ranges::lower_bound(ends.between, *ends.last)};
  }
  return ends;
}

std::vector<double> quantile_knots(const EndKnots& ends, std::size_t count, double tail) {
  const std::span<const double> x = ends.between;
  if (count == 1) return {quantile(x, 0.5)};
  std::vector<double> knots = even_quantiles(x, count == 2 ? 0.5 : tail, 1 - tail, count);
  if (distinct(knots).size() < std::min<std::size_t>(count, 3)) {
    knots = even_quantiles(x, tail, 1 - tail, 2 * count);
    if (ends.first && distinct(knots).size() < 3) {
      const double middle = ends.last ? (*ends.first + *ends.last) / 2 : quantile(x, 0.5);
      knots = {*ends.first, middle, ends.last.value_or(quantile(x, 1 - tail))};
    }
    if (distinct(knots).size() < 3) return {};
  }
  if (x.size() < small_sample && x.size() >= 5 && knots.size() >= count) {
    if (!ends.first) knots.front() = x[4];
    if (!ends.last) knots[count - 1] = x[x.size() - 5];
  }
  return knots;
}

double positive_cube(double x) { return x > 0 ? x * x * x : 0; }

}  // namespace

std::vector<double> rcs_knots(std::span<const double> sorted, std::size_t count) {
  std::vector<double> values;
  std::ranges::unique_copy(sorted, std::back_inserter(values));
  if (sorted.size() < 6 || values.size() < 5) return {};
  if (values.size() <= count + 2) return {values.begin() + 1, values.end() - 1};

  const EndKnots ends = step_past_heaps(sorted, values);
  const double wide_tail = count > 3 ? 0.05 : 0.1;
  std::vector<double> knots =
      quantile_knots(ends, count - (ends.first ? 1 : 0) - (ends.last ? 1 : 0), count > 6 ? 0.025 : wide_tail);
  if (ends.first) knots.push_back(*ends.first);
  if (ends.last) knots.push_back(*ends.last);
  return distinct(knots);
}

double rcs_column(double x, std::span<const double> knots, std::size_t j) {
  const double last = knots.back();
  const double before_last = knots[knots.size() - 2];
  const double range = last - knots.front();
  const double restriction =
      ((before_last - knots[j]) * positive_cube(x - last) - (last - knots[j]) * positive_cube(x - before_last)) /
      (last - before_last);
  return std::isnan(x) ? x : (positive_cube(x - knots[j]) + restriction) / (range * range);
}

double WendlandBasis::operator()(std::size_t i, double s) const {
  if (i == 0) return 1;
  const double spacing = (last - first) / static_cast<double>(size - 1);
  const double centre = first + static_cast<double>(i - 1) * spacing;
  const double u = std::abs(std::min(s, last) - centre) / (3 * spacing);
  const double rest = std::max(0.0, 1 - u);
  return rest * rest * rest * rest * rest * (8 * u * u + 5 * u + 1);
}

}  // namespace prognosa
