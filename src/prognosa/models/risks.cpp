#include "prognosa/models/risks.h"

#include <boost/math/quadrature/gauss.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>

#include "prognosa/base/duration.h"
#include "prognosa/numeric/kernels.h"

namespace prognosa {

std::vector<double> cumulative_hazards_of(const Forecast& forecast, std::span<const double> horizons) {
  std::vector<double> hazards(forecast.notes.size() * horizons.size(), missing);
  const std::vector<Row> all = all_rows(forecast.notes.size());
  parallel_blocks(all.size(), 2048, [&](IndexRange rows) {
    forecast.hazards(std::span(all).subspan(rows.begin, rows.size()), horizons,
                     hazards.data() + rows.begin * horizons.size());
    for (std::size_t row = rows.begin; row < rows.end; ++row) {
      if (forecast.notes.refused(row)) continue;
      const double reach = forecast.reach(row);
      for (std::size_t h = horizons.size(); h > 0 && horizons[h - 1] > reach; --h)
        hazards[row * horizons.size() + h - 1] = missing;
    }
  });
  return hazards;
}

std::vector<double> to_risks(std::vector<double> hazards) {
  parallel_blocks(hazards.size(), 16384, [&](IndexRange block) {
    complement_of_exp_in_place(std::span(hazards).subspan(block.begin, block.size()));
  });
  return hazards;
}

double time_to_risk(const Forecast& forecast, std::size_t row, double risk) {
  const double wanted = -std::log1p(-risk);
  const double longest = std::min(forecast.reach(row), 100 * days_per_year);
  if (!(longest > 0 && forecast.hazard(row, longest) >= wanted)) return missing;
  // Halving the range of a double's bits lands exactly on a step, where halving the time would only come near.
  auto too_soon = std::bit_cast<std::uint64_t>(1e-6);
  auto reached = std::bit_cast<std::uint64_t>(longest);
  while (reached > too_soon + 1) {
    const std::uint64_t middle = std::midpoint(too_soon, reached);
    (forecast.hazard(row, std::bit_cast<double>(middle)) >= wanted ? reached : too_soon) = middle;
  }
  return std::bit_cast<double>(reached);
}

double restricted_mean(const Forecast& forecast, std::size_t row, double horizon) {
  if (horizon > forecast.reach(row)) return missing;
  const auto survival = [&](double time) { return std::exp(-forecast.hazard(row, time)); };
  std::vector<double> steps = forecast.steps(row, horizon);
  steps.push_back(horizon);
  double area = 0;
  for (std::size_t k = 1; k < steps.size(); ++k)
    area += (steps[k] - steps[k - 1]) * survival(std::midpoint(steps[k - 1], steps[k]));
  // Up to the first step, panels shrink towards 0, where a curve in log time bends most.
  constexpr double panel_ratio = 0.5;
  double end = steps.front();
  while (end > 1e-7 * steps.front() && survival(end) < 1) {
    area += boost::math::quadrature::gauss<double, 7>::integrate(survival, end * panel_ratio, end);
    end *= panel_ratio;
  }
  return area + end * survival(end / 2);
}

}  // namespace prognosa
