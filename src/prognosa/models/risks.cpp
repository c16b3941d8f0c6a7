#include "prognosa/models/risks.h"

#include <boost/math/quadrature/gauss.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <numeric>

#include "prognosa/base/duration.h"
#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/linear_algebra.h"

namespace prognosa {

namespace {

/// Up to `end`, in panels that shrink towards 0, where a curve in log time bends most.
double smooth_area(const Forecast& forecast, Row row, double end) {
  constexpr double panel_ratio = 0.5;
  const auto survival = [&](double time) { return std::exp(-forecast.hazard(row, time)); };
  const double negligible = 1e-7 * end;
  double area = 0;
  while (end > negligible && survival(end) < 1) {
    area += boost::math::quadrature::gauss<double, 7>::integrate(survival, end * panel_ratio, end);
    end *= panel_ratio;
  }
  return area + end * survival(end / 2);
}

/// From the first of the steps to the last, a few at a time so that the hazards stay in cache.
void add_stepped_areas(const Forecast& forecast, std::span<const Row> rows, std::span<const double> steps,
                       std::span<double> areas) {
  constexpr std::size_t most_steps = 256;
  std::vector<double> chances;
  for (std::size_t first = 1; first < steps.size(); first += most_steps) {
    std::vector<double> middles;
    std::vector<double> widths;
    for (std::size_t k = first; k < std::min(steps.size(), first + most_steps); ++k) {
      middles.push_back(std::midpoint(steps[k - 1], steps[k]));
      widths.push_back(steps[k] - steps[k - 1]);
    }
    chances.resize(rows.size() * middles.size());
    forecast.hazards(rows, middles, chances.data());
    for (double& chance : chances) chance = -chance;
    exp_in_place(chances);
    for (std::size_t i = 0; i < rows.size(); ++i)
      areas[rows[i]] += dot(widths, std::span(chances).subspan(i * widths.size()));
  }
}

}  // namespace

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

std::vector<double> restricted_means_of(const Forecast& forecast, double horizon) {
  std::vector<double> areas(forecast.notes.size(), missing);
  parallel_blocks(areas.size(), 256, [&](IndexRange block) {
    std::map<std::vector<double>, std::vector<Row>> sharing;  // the rows of a stratum have the same steps
    auto latest = sharing.end();
    for (auto row = static_cast<Row>(block.begin); row < block.end; ++row) {
      if (forecast.notes.refused(row) || horizon > forecast.reach(row)) continue;
      std::vector<double> steps = forecast.steps(row, horizon);
      steps.push_back(horizon);
      if (latest == sharing.end() || steps != latest->first) latest = sharing.try_emplace(std::move(steps)).first;
      latest->second.push_back(row);
    }
    for (const auto& [steps, rows] : sharing) {
      for (const Row row : rows) areas[row] = smooth_area(forecast, row, steps.front());
      add_stepped_areas(forecast, rows, steps, areas);
    }
  });
  return areas;
}

}  // namespace prognosa
