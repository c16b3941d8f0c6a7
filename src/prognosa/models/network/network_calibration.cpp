#include "prognosa/models/network/network_calibration.h"

#include <algorithm>

#include "prognosa/models/network/training_loop.h"
#include "prognosa/numeric/linear_algebra.h"
#include "prognosa/stats/baseline.h"

namespace prognosa {
namespace {

CumulativeHazard baseline_within(std::size_t k, const NetworkModel& model, const Matrix& x, const Outcomes& outcomes,
                                 std::size_t sample, Random random) {
  const Intervals& intervals = model.intervals;
  const auto dies = [&](Row row) { return outcomes.died[row] != 0 && outcomes.time[row] <= intervals.ends[k]; };
  const auto enters = [&](Row row) { return outcomes.time[row] > intervals.start(k); };
  std::vector<Row> rows = rows_where(outcomes.size(), [&](Row row) { return enters(row) && !dies(row); });
  const auto others = static_cast<double>(rows.size());
  if (sample > 0 && rows.size() > sample) {
    for (std::size_t i = 0; i < sample; ++i) std::swap(rows[i], rows[i + random.below(rows.size() - i)]);
    rows.resize(sample);
  }
  std::vector<double> weights(rows.size(), others / static_cast<double>(rows.size()));
  std::ranges::copy(rows_where(outcomes.size(), [&](Row row) { return enters(row) && dies(row); }),
                    std::back_inserter(rows));
  weights.resize(rows.size(), 1);
  Outcomes own = take(outcomes, rows);
  own.censor_at(intervals.ends[k]);
  own.weight = std::move(weights);

  std::vector<Example> examples;
  for (const Row row : rows) examples.push_back({row, static_cast<float>(intervals.as_input(k))});
  std::vector<std::vector<double>> log_risks{std::vector<double>(rows.size())};
  for (const DenseNetwork& member : model.members) {
    const Matrix outputs = outputs_at(member, x, examples, model.kind == NetworkKind::cox_time);
    for (std::size_t i = 0; i < rows.size(); ++i)
      log_risks[0][i] += outputs(i, 0) / static_cast<double>(model.members.size());
  }
  const RiskSets sets(own);
  const CoxDesign design(sets, column_source(log_risks));
  PartialLikelihood likelihood(sets, design, Ties::efron);
  likelihood.evaluate_for_score(std::vector{1.0});
  return fit_baselines(likelihood, BaselineKind::hazard).front().hazard;
}

}  // namespace

CumulativeHazard fit_network_baseline(const NetworkModel& model, const Matrix& x, const Outcomes& outcomes,
                                      std::size_t sample, std::uint64_t seed) {
  std::vector<CumulativeHazard> parts(model.intervals.size());
  parallel_for(parts.size(), [&](std::size_t k) {
    parts[k] = baseline_within(k, model, x, outcomes, sample, Random(seed, Stream::baseline_sample, k));
  });
  CumulativeHazard whole;
  for (const CumulativeHazard& part : parts) {
    const double so_far = whole.after_steps(whole.times.size());
    whole.times.insert(whole.times.end(), part.times.begin(), part.times.end());
    for (const double value : part.values) whole.values.push_back(so_far + value);
  }
  return whole;
}

std::vector<Correction> fit_network_corrections(const NetworkModel& model, const Matrix& x, const Outcomes& outcomes,
                                                std::span<const std::vector<Row>> held_out) {
  std::vector<Row> rows;
  std::vector<std::vector<double>> log_odds(model.intervals.size());
  for (std::size_t m = 0; m < model.members.size(); ++m) {
    std::vector<Example> examples;
    for (const Row row : held_out[m]) examples.push_back({rows.emplace_back(row)});
    Matrix survival = outputs_at(model.members[m], x, examples, false);
    model.to_survival(survival);
    for (std::size_t i = 0; i < survival.rows(); ++i) {
      for (std::size_t k = 0; k < log_odds.size(); ++k) log_odds[k].push_back(log_odds_of_death(survival(i, k)));
    }
  }
  const Outcomes own = take(outcomes, rows);
  std::vector<Correction> corrections(log_odds.size());
  parallel_for(corrections.size(), [&](std::size_t k) {
    corrections[k] = fit_cautious_correction(log_odds[k], BinaryOutcomes::at_horizon(own, model.intervals.ends[k]));
  });
  return corrections;
}

}  // namespace prognosa
