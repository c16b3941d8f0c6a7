#include "prognosa/trajectories/trajectory_model.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "prognosa/stats/pace_scores.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

namespace own = option::trajectory;

constexpr std::size_t fewest_patients = 20;
constexpr std::size_t fewest_days = 4;
constexpr std::size_t most_clusters_tried = 6;

void require_enough(const SparseCurves& curves) {
  const std::size_t patients = rows_where(curves.size(), [&](Row curve) { return curves[curve].size() > 1; }).size();
  if (patients < fewest_patients) {
    refuse(
        "trajectories need {} patients with two visits or more, and there are {}. Widen --window, or relax the rules.",
        fewest_patients, patients);
  }
  std::set<std::int32_t> days;
  for (std::size_t i = 0; i < curves.days.size() && days.size() < fewest_days; ++i) days.insert(curves.days[i]);
  if (days.size() < fewest_days)
    refuse(
        "the visits fall on only {} of the window, too few for a curve. Widen --window, and check that times are in "
        "days.",
        count_of(days.size(), "day"));
}

Mixture choose_mixture(const Matrix& scores, std::size_t wanted, std::uint64_t seed, Results& results) {
  const std::size_t fewest = std::max<std::size_t>(1, wanted);
  std::vector<std::optional<Mixture>> tried(wanted > 0 ? 1 : most_clusters_tried);
  parallel_for(tried.size(), [&](std::size_t i) { tried[i] = Mixture::fit(scores, fewest + i, seed); });
  const auto bic = [&](const std::optional<Mixture>& mixture) {
    return mixture ? mixture->bic(scores.rows()) : infinity;
  };
  for (const std::optional<Mixture>& mixture : tried) {
    if (wanted == 0 && mixture)
      results.table("mixtures")
          .add_row({{"clusters", mixture->parts.size()}, {"loglik", mixture->loglik}, {"bic", bic(mixture)}});
  }
  const std::optional<Mixture>& best = *std::ranges::min_element(tried, {}, bic);
  if (!best) {
    refuse(
        "the scores do not support {}: one closes in on a few patients, or on equal curves. Ask for fewer --clusters, "
        "or a lower --fve.",
        count_of(fewest, "cluster"));
  }
  return *best;
}

}  // namespace

TrajectoryModel TrajectoryModel::fit(const Trajectories& trajectories, std::span<const Row> rows,
                                     const Settings& settings, Results& results, const Context& context) {
  const SparseCurves curves = take(trajectories.scaled, rows);
  require_enough(curves);
  TrajectoryModel model{.pace = Pace::fit(curves, settings[own::fve])};
  for (const OptionInfo* option : combine({own::of_curves(), {&own::align}})) {
    if (settings.has(*option) || !option->fallback.empty())
      model.settings.set(option->name, std::string(settings.text(*option)));
  }
  const auto [least, greatest] = std::ranges::minmax(take(trajectories.seen, rows).values);
  model.range = {least, greatest};
  if (model.pace.kept == 0 || least == greatest)
    refuse("the patients' curves do not differ, so there is nothing to cluster. Check the values.");
  if (model.pace.error_is_by_likelihood)
    context.note("the smoothed error variance is not positive, so it is estimated by maximum likelihood.");

  model.mixture = choose_mixture(PaceScorer(model.pace).scores(curves),
                                 static_cast<std::size_t>(settings[own::clusters]), context.seed, results);
  const double sign = settings[own::worse] == Worse::high ? 1 : -1;
  std::ranges::stable_sort(model.mixture.parts, {}, [&](const MixturePart& part) {
    const std::vector<double> curve = model.pace.curve(part.mean);
    return sign * std::reduce(curve.begin(), curve.end());
  });
  return model;
}

Projection TrajectoryModel::project(const SparseCurves& scaled) const {
  Projection projection{PaceScorer(pace).scores(scaled), std::vector<std::int32_t>(scaled.size()),
                        std::vector<double>(scaled.size())};
  const Matrix chances = mixture.memberships(projection.scores);
  for (std::size_t k = 0; k < chances.rows(); ++k) {
    for (std::size_t row = 0; row < scaled.size(); ++row) {
      if (chances(k, row) <= projection.probability[row]) continue;
      projection.cluster[row] = static_cast<std::int32_t>(k);
      projection.probability[row] = chances(k, row);
    }
  }
  return projection;
}

std::vector<std::string> TrajectoryModel::cluster_names() const {
  if (mixture.parts.size() == 2) return {"unpredictable", "predictable"};
  std::vector<std::string> names(mixture.parts.size());
  for (std::size_t k = 0; k < names.size(); ++k) names[k] = fmt::format("cluster{}", k + 1);
  return names;
}

}  // namespace prognosa
