#include "prognosa/evaluation/curve_scoring.h"

#include <algorithm>
#include <cmath>

#include "prognosa/numeric/kernels.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/curve_metrics.h"

namespace prognosa {
namespace {

/// Its influence is by place in the sample.
CurveMetric mean_over_folds(Metric metric, const TestSet& test, const Sample& sample, const Curves& curves,
                            double until) {
  std::vector<Row> starts;
  const std::vector<Row> places =
      group_by_key(all_rows(sample.points.size()), take(curves.part, sample.points), curves.forecasts.size(), &starts);
  CurveMetric mean{0, std::vector<double>(places.size())};
  double folds = 0;
  for (std::size_t f = 0; f < curves.forecasts.size(); ++f) {
    const std::span<const Row> own(places.data() + starts[f], places.data() + starts[f + 1]);
    const std::vector<Row> points = take(sample.points, own);
    const std::vector<Row> forecast_rows = take(curves.row, points);
    const CurveSource source = [&](std::span<const Row> rows, std::span<const double> times, double* out) {
      curves.forecasts[f]->hazards(take(forecast_rows, rows), times, out);
      std::replace_if(out, out + rows.size() * times.size(), is_missing, 0);  // a curve with no step to come
    };
    const Outcomes outcomes = take(test.outcomes, points);
    const CurveMetric part =
        metric == Metric::ibs ? integrated_brier(outcomes, source, until) : antolini_concordance(outcomes, source);
    if (is_missing(part.value)) continue;
    folds += 1;
    mean.value += part.value;
    for (std::size_t i = 0; i < own.size(); ++i) mean.influence[own[i]] = part.influence[i];
  }
  mean.value /= folds;
  for (double& influence : mean.influence) influence /= folds;
  return mean;
}

}  // namespace

double end_of_ibs(const TestSet& test, const Sample& sample, std::span<const Predictions> models) {
  // A flat curve does little harm over the odd long follow-up, and pycox scores it so.
  constexpr double most_carried = 1.25;
  double longest = 0;
  for (const Row point : sample.points) longest = std::max(longest, test.outcomes.time[point]);
  double end = infinity;
  for (const Predictions& model : models) {
    if (!model.has_curves()) continue;
    const Curves& curves = model.curves;
    double reach = 0;
    for (const Row point : sample.points)
      reach = std::max(reach, curves.forecasts[curves.part[point]]->reach(curves.row[point]));
    if (reach * most_carried < longest) end = std::min(end, reach);
  }
  return end;
}

Scores score_curves(const TestSet& test, const Sample& sample, std::span<const Predictions> models,
                    const ScoringPlan& plan, const Resamples& resamples, const std::vector<Row>& patient_of) {
  Scores scores{.group = sample.group,
                .at = sample.at,
                .snapshots = sample.points.size(),
                .deaths = take(test.outcomes, sample.points).deaths(),
                .models = std::vector(
                    models.size(), ModelScores{std::vector(plan.metrics.size(),
                                                           Estimate{missing, std::vector(plan.resamples, missing)})})};
  const double until = end_of_ibs(test, sample, models);
  std::vector<std::pair<Estimate*, std::vector<double>>> influences;
  for (std::size_t m = 0; m < models.size(); ++m) {
    for (std::size_t k = 0; k < plan.metrics.size(); ++k) {
      if (!is_curve_metric(plan.metrics[k]) || !models[m].has_curves()) continue;
      CurveMetric metric = mean_over_folds(plan.metrics[k], test, sample, models[m].curves, until);
      scores.models[m].metrics[k].value = metric.value;
      influences.emplace_back(&scores.models[m].metrics[k], std::move(metric.influence));
    }
  }
  const std::vector<Row> patients = take(patient_of, sample.points);
  parallel_for(resamples.batches(), [&](std::size_t batch) {
    const std::vector<double> counts = resamples.counts(batch, patients);
    const std::size_t first = batch * resample_lanes;
    for (const auto& [estimate, influence] : influences) {
      std::vector<double> values(resample_lanes, estimate->value);  // influences sum to 0, so counts of 1 add nothing
      add_weighted_rows({counts.data(), patients.size(), resample_lanes}, influence.data(), values.data());
      std::copy_n(values.begin(), std::min(resample_lanes, plan.resamples - first), &estimate->replicates[first]);
    }
  });
  return scores;
}

}  // namespace prognosa
