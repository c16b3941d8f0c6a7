#include "prognosa/evaluation/samples.h"

#include <algorithm>
#include <map>

#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/evaluation/groups.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

/// A sample holds its risks for all its horizons at once, so this bounds its memory.
constexpr std::size_t most_horizons = 8;

/// Whether each point can be scored at each horizon, at `TestSet::place`.
std::vector<std::uint8_t> find_usable(const TestSet& test, std::span<const Predictions> models, const Matrix* censoring,
                                      const Context& context) {
  const std::size_t points = test.points.size();
  std::vector<std::uint8_t> usable(points * test.horizons.size(), 1);
  std::map<std::string, std::vector<std::string>> models_by_gaps;
  for (const Predictions& model : models) {
    std::vector<std::string> gaps;
    for (std::size_t h = 0; h < test.horizons.size(); ++h) {
      std::size_t lacking = 0;
      for (std::size_t point = 0; point < points; ++point) {
        if (!is_missing(model.risk[test.place(point, h)])) continue;
        usable[test.place(point, h)] = 0;
        ++lacking;
      }
      if (lacking > 0)
        gaps.push_back(fmt::format("{} at {}", with_thousands(lacking), format_duration(test.horizons[h])));
    }
    if (gaps.empty()) continue;
    if (gaps.size() > most_horizons) gaps = {gaps.front() + " to " + gaps.back()};
    models_by_gaps[join(gaps, ", ")].push_back(model.model);
  }
  for (const auto& [gaps, names] : models_by_gaps) {
    context.warn("of {}, {} {} no risk for {}. They are left out for every model.", count_of(points, "snapshot"),
                 join(names, ", "), names.size() == 1 ? "has" : "have", gaps);
  }
  if (censoring == nullptr) return usable;
  const auto incomplete =
      rows_where(points, [&](Row point) { return std::ranges::any_of(censoring->row(point), is_missing); });
  for (const Row point : incomplete) std::fill_n(&usable[test.place(point, 0)], test.horizons.size(), 0);
  if (!incomplete.empty()) {
    context.warn("{} lack a term of --censoring, and are left out.", count_of(incomplete.size(), "snapshot"));
  }
  return usable;
}

struct Group {
  std::optional<std::string> name;
  std::vector<Row> points;
};

std::vector<Group> make_groups(const TestSet& test, const std::optional<std::string>& by, const Context& context) {
  std::vector<Group> groups{{std::nullopt, order_by_time(test.outcomes)}};
  if (!by) return groups;
  const Column column = take(test.cohort.covariate(*by, "by"), test.points.patient);
  groups[0].name = find_level(column.levels, "all") == no_level ? "all" : "(all)";
  Groups parts = split_into_groups(column, groups[0].points, "snapshot", context);
  for (std::size_t g = 0; g < parts.names.size(); ++g) groups.push_back({parts.names[g], std::move(parts.rows[g])});
  return groups;
}

}  // namespace

std::vector<Sample> make_samples(const TestSet& test, std::span<const Predictions> models,
                                 const std::optional<std::string>& by, const Matrix* censoring, bool with_curves,
                                 const Context& context) {
  const std::vector<std::uint8_t> usable = find_usable(test, models, censoring, context);
  const std::vector<double> times = test.times.grid.empty() ? std::vector{missing} : test.times.grid;
  std::vector<Row> time_of(test.points.size());
  for (std::size_t point = 0; point < time_of.size() && times.size() > 1; ++point) {
    time_of[point] = static_cast<Row>(std::ranges::lower_bound(times, test.points.at[point]) - times.begin());
  }

  std::vector<Sample> samples;
  for (const Group& group : make_groups(test, by, context)) {
    std::vector<Row> starts;
    const std::vector<Row> by_time = group_by_key(group.points, time_of, times.size(), &starts);
    for (std::size_t t = 0; t < times.size(); ++t) {
      for (std::size_t h = 0; h < test.horizons.size(); ++h) {
        std::vector<Row> points(by_time.begin() + starts[t], by_time.begin() + starts[t + 1]);
        std::erase_if(points, [&](Row point) { return usable[test.place(point, h)] == 0; });
        if (h == 0 || samples.back().points != points || samples.back().horizons.size() == most_horizons) {
          samples.push_back({.group = group.name, .at = times[t], .points = std::move(points)});
        }
        samples.back().horizons.push_back(h);
      }
      if (!with_curves) continue;
      Sample& whole =
          samples.emplace_back(Sample{.group = group.name,
                                      .at = times[t],
                                      .points = {by_time.begin() + starts[t], by_time.begin() + starts[t + 1]}});
      for (const Predictions& model : models)
        std::erase_if(whole.points, [&](Row point) { return model.has_curves() && !model.curves.exists_at(point); });
    }
  }
  return samples;
}

}  // namespace prognosa
