#include "prognosa/stats/penalty_path.h"

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "prognosa/base/parallel.h"

namespace prognosa {
namespace {

// Squared standard errors. The path's is well inside what `glmnet` asks by default.
constexpr double path_tolerance = 1e-2;
constexpr double final_tolerance = 1e-10;
constexpr std::size_t grid_size = 100;

/// Even on the log scale. Ridge starts a thousand times higher, so its grid goes further.
std::vector<double> lambda_grid(const ElasticNet& net, double l1_ratio) {
  const double span = l1_ratio < 0.01 ? 1e-7 : 1e-4;
  std::vector<double> grid(grid_size);
  for (std::size_t k = 0; k < grid_size; ++k) {
    grid[k] = net.largest_lambda() * std::pow(span, static_cast<double>(k) / (grid_size - 1));
  }
  return grid;
}

PathPoint point_of(const ElasticNet& net, double lambda) {
  const auto slopes = std::span(net.coefficients()).subspan(net.problem().intercepts);
  const auto zeros = static_cast<std::size_t>(std::ranges::count(slopes, 0.0));
  return {lambda, slopes.size() - zeros, net.loglik()};
}

class Fold {
 public:
  Fold(const PenalisedData& data, double l1_ratio, const std::function<bool(Row)>& held_out)
      : net_(data(held_out), l1_ratio), whole_(data({})) {}

  /// Those held out.
  double units() const { return whole_->deviance_units - net_.problem().deviance_units; }

  /// Missing if the fit does not converge.
  double deviance_at(double lambda) {
    if (!net_.solve(lambda, path_tolerance)) return missing;
    return 2 * (net_.loglik() - whole_->evaluate(net_.coefficients()));
  }

 private:
  ElasticNet net_;
  std::unique_ptr<PenalisedProblem> whole_;
};

void add_deviance(std::span<const std::unique_ptr<Fold>> folds, std::span<const double> deviances, PathPoint& point) {
  double units = 0;
  double total = 0;
  for (std::size_t f = 0; f < folds.size(); ++f) {
    units += folds[f]->units();
    total += deviances[f];
  }
  point.deviance = total / units;
  double spread = 0;
  for (std::size_t f = 0; f < folds.size(); ++f) {
    if (folds[f]->units() > 0)
      spread += folds[f]->units() * std::pow(deviances[f] / folds[f]->units() - point.deviance, 2);
  }
  point.deviance_se = std::sqrt(spread / units / static_cast<double>(folds.size() - 1));
}

}  // namespace

PenaltyPath follow_path(ElasticNet& net, double l1_ratio, double lambda, const Context& context) {
  std::vector<double> grid = lambda_grid(net, l1_ratio);
  std::erase_if(grid, [&](double on_grid) { return on_grid < lambda * (1 + 1e-6); });
  Progress progress(context, "Following the penalty", grid.size());
  PenaltyPath path{.lambda = lambda};
  for (const double on_grid : grid) {
    if (net.solve(on_grid, path_tolerance)) path.points.push_back(point_of(net, on_grid));
    progress.step();
  }
  path.converged = net.solve(lambda, final_tolerance);
  path.points.push_back(point_of(net, lambda));
  return path;
}

PenaltyPath cross_validate_path(ElasticNet& net, const PenalisedData& data, double l1_ratio,
                                std::span<const std::int32_t> fold, std::size_t count, const Context& context) {
  constexpr std::ptrdiff_t patience = 10;
  std::vector<std::unique_ptr<Fold>> folds(count);
  parallel_for(count, [&](std::size_t f) {
    folds[f] = std::make_unique<Fold>(data, l1_ratio, [&](Row row) { return std::cmp_equal(fold[row], f); });
  });
  PenaltyPath path;
  Progress progress(context, "Choosing the penalty", grid_size);
  std::vector<double> deviances(count);
  const auto best = [&] { return std::ranges::min_element(path.points, {}, &PathPoint::deviance); };
  for (const double lambda : lambda_grid(net, l1_ratio)) {
    parallel_for(count, [&](std::size_t f) { deviances[f] = folds[f]->deviance_at(lambda); });
    if (!std::ranges::all_of(deviances, [](double deviance) { return std::isfinite(deviance); })) break;
    if (!net.solve(lambda, path_tolerance)) break;
    add_deviance(folds, deviances, path.points.emplace_back(point_of(net, lambda)));
    progress.step();
    if (path.points.end() - best() > patience) break;
  }
  if (path.points.empty()) return path;
  path.lambda = best()->lambda;
  path.converged = net.solve(path.lambda, final_tolerance);
  return path;
}

}  // namespace prognosa
