#include <algorithm>

#include "prognosa/base/duration.h"
#include "prognosa/base/error.h"
#include "prognosa/evaluation/automatic_plan.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

constexpr std::size_t enough = 30;  // deaths, and as many who live

/// 0 or, where most patients enter late, a round time by which half have.
double first_time(const Cohort& cohort, std::span<const Row> patients) {
  const double median = cohort.entry.empty() ? 0 : quantile(sorted_known(take(cohort.entry, patients)), 0.5);
  const double step = median > days_per_month ? days_per_month : 1;
  return step * std::ceil(median / step);
}

/// Rising, from the first time, of those who are under observation then.
struct FollowUp {
  FollowUp(const Cohort& cohort, std::span<const Row> patients) : start(first_time(cohort, patients)) {
    const Points observed = observed_points(cohort, patients, {.grid = {start}});
    for (const Row patient : observed.patient) {
      all.push_back(cohort.time[patient] - start);
      if (cohort.died_by(patient, infinity)) deaths.push_back(all.back());
    }
    sort_values(all);
    sort_values(deaths);
  }

  /// The fewer of those who die between two times, and those who are followed past the second.
  std::size_t support(double from, double to) const {
    return std::min(count_at_most(deaths, to) - (from == 0 ? 0 : count_at_most(deaths, from)),
                    all.size() - count_at_most(all, to));
  }

  double start;
  std::vector<double> all;
  std::vector<double> deaths;
};

}  // namespace

std::vector<double> choose_horizons(const Cohort& cohort, std::span<const Row> patients, const Context& context) {
  const FollowUp follow_up(cohort, patients);
  const bool is_days = quantile(follow_up.all, 0.5) < days_per_month;
  if (is_days && cohort.index_date.empty())
    context.warn("half of the patients are followed for under a month. Check that the times of {} are in days.",
                 cohort.file);
  const std::vector<double> ladder =
      parse_horizons(std::string(is_days ? "3d,1w,2w," : "") + "1m,3m,6m,1y,2y,3y,5y,10y,20y");
  std::vector<double> horizons;
  for (const double horizon : ladder) {
    if (horizons.size() < 3 && follow_up.support(0, horizon) >= enough) horizons.push_back(horizon);
  }
  if (!horizons.empty()) return horizons;
  const double best = std::ranges::max(ladder, {}, [&](double horizon) { return follow_up.support(0, horizon); });
  if (follow_up.support(0, best) == 0)
    refuse(
        "no usual horizon has both deaths and survivors in {}. Check that its times are in days, or give --horizons.",
        cohort.file);
  return {best};
}

Times choose_times(const Cohort& cohort, std::span<const Row> patients, double longest_horizon) {
  constexpr double most_steps = 4;
  const auto has_later = [](const Series& series) {
    return std::ranges::any_of(series.time, [](double time) { return time > 0; });
  };
  const FollowUp follow_up(cohort, patients);
  if (follow_up.all.empty() || (std::ranges::none_of(cohort.measurements.series, has_later) &&
                                std::ranges::none_of(cohort.events.series, has_later)))
    return {.grid = {follow_up.start}};
  std::vector<double> grid = round_grid(quantile(follow_up.all, 0.5), most_steps);
  while (grid.size() > 1 && follow_up.support(grid.back(), grid.back() + longest_horizon) < enough) grid.pop_back();
  for (double& time : grid) time += follow_up.start;
  return {.grid = std::move(grid)};
}

}  // namespace prognosa
