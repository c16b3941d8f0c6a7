#include "prognosa/models/landmark/landmarks.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"

namespace prognosa {
namespace {

constexpr double rounding_noise = 1e-9;

}  // namespace

Landmarks Landmarks::on_grid(std::vector<double> grid) {
  const double last = grid.back();
  const double spacing = grid.size() > 1 ? last - grid[grid.size() - 2] : infinity;
  return {.times = {.grid = grid}, .starts = std::move(grid), .spacing = spacing, .span_end = last};
}

Landmarks Landmarks::at_visits(double stratum_width, double until) {
  const double strata = std::max(1.0, std::ceil(until / stratum_width - rounding_noise));
  if (strata > 10'000) refuse("--until over --stratum-width gives over 10,000 strata. Make them wider.");
  return {.times = {Times::Kind::visits, {}},
          .starts = multiples(stratum_width, strata),
          .spacing = stratum_width,
          .span_end = until};
}

std::size_t Landmarks::stratum_of(double s) const {
  const auto after = std::ranges::upper_bound(starts, s + rounding_noise);
  return after == starts.begin() ? 0 : static_cast<std::size_t>(after - starts.begin() - 1);
}

Points Landmarks::snapshots(const Cohort& cohort, std::span<const Row> patients) const {
  Points points = snapshot_points(cohort, patients, times);
  if (!has_visits()) return points;
  return take(points, rows_where(points.size(), [&](Row row) {
                const bool is_first = row == 0 || points.patient[row] != points.patient[row - 1] ||
                                      stratum_of(points.at[row]) != stratum_of(points.at[row - 1]);
                return is_first && points.at[row] < span_end;
              }));
}

double last_informative_time(const Cohort& cohort, std::span<const Row> patients) {
  std::vector<double> deaths;
  for (const Row patient : patients) {
    if (cohort.has_outcome(patient) && cohort.event[patient] == 1) deaths.push_back(cohort.time[patient]);
  }
  if (deaths.empty()) return 0;
  const auto first_later = deaths.end() - static_cast<std::ptrdiff_t>(
                                              std::clamp<std::size_t>(deaths.size(), 3, deaths_that_end_landmarks) / 3);
  std::ranges::nth_element(deaths, first_later);
  return std::max(0.0, *first_later - 1e-6);
}

}  // namespace prognosa
