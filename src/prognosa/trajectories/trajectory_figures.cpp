#include "prognosa/trajectories/trajectory_figures.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "prognosa/base/random.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/trajectories/trajectory_tables.h"

namespace prognosa {
namespace {

constexpr std::size_t fewest_in_a_cell = 3;

/// The smoothed mean of the cluster's values, and centiles of its fitted curves.
void add_cluster_curve(const Placement& placed, std::size_t cluster, Table& table) {
  const std::vector<Row> members = placed.projection.members(cluster);
  if (members.size() < fewest_summarised) return;
  const Pace& pace = placed.model.pace;
  const std::vector<double> mean = pace.smoothed(take(placed.trajectories.seen, members));
  Matrix by_point(Pace::grid_size, members.size());
  for (std::size_t i = 0; i < members.size(); ++i) {
    const std::vector<double> curve = pace.curve(placed.projection.scores.row(members[i]));
    for (std::size_t point = 0; point < curve.size(); ++point) by_point(point, i) = curve[point];
  }
  const auto back = back_transform(placed.settings);
  for (std::size_t point = 0; point < Pace::grid_size; ++point) {
    const std::span<double> values = by_point.row(point).first(members.size());
    sort_values(values);
    const auto centile = [&](double share) { return back(quantile(values, share)); };
    table.add_row({{"cluster", placed.names[cluster]},
                   {"time", pace.time_of(point)},
                   {"mean", mean[point]},
                   {"p10", centile(0.1)},
                   {"p25", centile(0.25)},
                   {"p75", centile(0.75)},
                   {"p90", centile(0.9)}});
  }
}

Cells spread_cells(const MixturePart& part) {
  const Matrix& covariance = part.covariance;
  Cells cells{{"share", part.share}, {"fpc1", part.mean[0]}, {"fpc1_sd", std::sqrt(covariance(0, 0))}};
  if (part.mean.size() == 1) return cells;
  cells.insert(cells.end(), {{"fpc2", part.mean[1]},
                             {"fpc2_sd", std::sqrt(covariance(1, 1))},
                             {"correlation", covariance(1, 0) / std::sqrt(covariance(0, 0) * covariance(1, 1))}});
  return cells;
}

/// The mixture's own parts, beside what they would be after one step on the projected patients.
Table cluster_scores(const Placement& placed) {
  Table table("cluster_scores");
  const Mixture& mixture = placed.model.mixture;
  for (std::size_t k = 0; k < mixture.parts.size(); ++k)
    table.add_row({{"set", "fitted"}, {"cluster", placed.names[k]}}, spread_cells(mixture.parts[k]));
  const std::vector<Row> projected = other_rows(placed.fitted, placed.size());
  if (projected.empty()) return table;
  Matrix scores(projected.size(), placed.model.pace.kept);
  for (std::size_t i = 0; i < projected.size(); ++i)
    std::ranges::copy(placed.projection.scores.row(projected[i]), scores.row(i).begin());
  const std::vector<MixturePart> parts = mixture.parts_in(scores);
  for (std::size_t k = 0; k < parts.size(); ++k) {
    if (parts[k].share * static_cast<double>(projected.size()) >= fewest_summarised)
      table.add_row({{"set", "projected"}, {"cluster", placed.names[k]}}, spread_cells(parts[k]));
  }
  return table;
}

/// A histogram of each cluster's first two scores.
Table score_cells(const Placement& placed) {
  const Pace& pace = placed.model.pace;
  const bool is_flat = pace.kept == 1;
  const double cells_per_sd = std::clamp(std::cbrt(static_cast<double>(placed.size())) / 3, 2.0, 8.0);
  const std::array widths{std::sqrt(pace.eigenvalues[0]) / cells_per_sd / (is_flat ? 2 : 1),
                          is_flat ? missing : std::sqrt(pace.eigenvalues[1]) / cells_per_sd};
  std::map<std::tuple<std::int32_t, double, double>, std::size_t> counts;
  for (std::size_t row = 0; row < placed.size(); ++row) {
    const auto cell = [&](std::size_t k) {
      return k < pace.kept ? std::floor(placed.projection.scores(row, k) / widths.at(k)) : 0;
    };
    ++counts[{placed.projection.cluster[row], cell(0), cell(1)}];
  }
  Table table("score_cells");
  for (const auto& [cell, count] : counts) {
    const auto [cluster, x, y] = cell;
    if (count < fewest_in_a_cell) continue;
    table.add_row({{"cluster", placed.names[static_cast<std::size_t>(cluster)]},
                   {"fpc1_from", x * widths[0]},
                   {"fpc1_to", (x + 1) * widths[0]},
                   {"fpc2_from", y * widths[1]},
                   {"fpc2_to", (y + 1) * widths[1]},
                   {"patients", count}});
  }
  return table;
}

/// As in Parikh et al. (2021): of those with 10 visits, or else the most, the one furthest along the cluster's
/// component.
Row example_of(const Placement& placed, std::size_t cluster, std::span<const Row> members) {
  constexpr std::size_t enough_visits = 10;
  const std::size_t component = std::min(cluster, placed.model.pace.kept - 1);
  return std::ranges::max(members, {}, [&](Row row) {
    return std::pair(std::min(enough_visits, placed.trajectories.seen[row].size()),
                     std::abs(placed.projection.scores(row, component)));
  });
}

}  // namespace

void add_cluster_figures(const Placement& placed, Results& results) {
  for (std::size_t k = 0; k < placed.names.size(); ++k) add_cluster_curve(placed, k, results.table("cluster_curves"));
  results.tables.push_back(cluster_scores(placed));
  results.tables.push_back(score_cells(placed));
}

void add_drawn_patients(const Placement& placed, std::size_t count, std::uint64_t seed, Results& results) {
  const SparseCurves& seen = placed.trajectories.seen;
  std::size_t number = 0;
  for (std::size_t k = 0; k < placed.names.size(); ++k) {
    std::vector<Row> members = placed.projection.members(k);
    if (members.empty()) continue;
    const Row example = example_of(placed, k, members);
    std::erase(members, example);
    Random(seed, Stream::shown_patients, k).shuffle(members);
    members.insert(members.begin(), example);
    members.resize(std::min(count, members.size()));
    for (const Row row : members) {
      const Cells key{{"cluster", placed.names[k]}, {"drawn", ++number}};
      for (std::size_t i = seen[row].begin; i < seen[row].end; ++i)
        results.table("drawn_visits").add_row(key, {{"time", seen.days[i]}, {"value", seen.values[i]}});
      if (row != example) continue;
      Table curve = patient_curves(placed, std::span(&example, 1));
      curve.columns.erase(curve.columns.begin());
      results.table("drawn_curves").add_rows(key, curve);
    }
  }
}

}  // namespace prognosa
