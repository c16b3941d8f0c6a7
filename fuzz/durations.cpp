#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/features/points.h"
#include "target.h"

void prognosa::fuzz(std::string_view input) {
  const Times times = Times::parse(input);
  require(std::ranges::is_sorted(times.grid));
  require(std::ranges::all_of(times.grid, [](double days) { return days >= 0 && std::isfinite(days); }));
  require(!times.text().empty());
  if (!times.grid.empty()) round_grid(times.grid.back(), 12);
}
