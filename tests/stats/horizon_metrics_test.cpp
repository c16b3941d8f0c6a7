#include "prognosa/stats/horizon_metrics.h"

#include <cmath>

#include "prognosa/stats/partial_likelihood.h"
#include "support/support.h"

namespace prognosa {
namespace {

constexpr double horizon = 12;

std::vector<Metric> all_metrics() {
  std::vector<Metric> metrics;
  for (std::size_t k = 0; k < metric_names.size(); ++k) metrics.push_back(static_cast<Metric>(k));
  return metrics;
}

/// Sorted outcomes with many ties, and risks with ties that say something of them.
std::pair<Outcomes, std::vector<double>> random_sample(Random& random) {
  const Outcomes unsorted = random_outcomes(random, 120 + random.below(100), 20);
  const Outcomes outcomes = take(unsorted, order_by_time(unsorted));
  std::vector<double> risks;
  for (const double time : outcomes.time) risks.push_back(std::round(40 - time + uniform(random, -15, 15)) / 70);
  return {outcomes, risks};
}

std::vector<double> metrics_of(const Outcomes& outcomes, const std::vector<double>& risks) {
  const HorizonSample sample(outcomes, horizon);
  const PreparedRisks prepared(sample, risks, false, all_metrics());
  return horizon_metrics(sample, std::span(&prepared, 1), all_metrics(), {1, std::vector(risks.size(), 1.0)});
}

/// The chance of being uncensored up to and including `time`. Deaths leave before tied censorings.
double uncensored(const Outcomes& y, double time) {
  double g = 1;
  for (int day = 1; day <= time; ++day) {
    double censored = 0;
    double later = 0;
    for (Row i = 0; i < y.size(); ++i) {
      censored += y.time[i] == day && y.died[i] == 0 ? 1 : 0;
      later += y.time[i] > day ? 1 : 0;
    }
    g *= later / (later + censored);
  }
  return g;
}

double concordant(double earlier, double later) {
  return earlier == later ? 0.5 : static_cast<double>(earlier > later);
}

TEST(HorizonMetrics, MatchSumsOverAllPairs) {
  for_random_cases(10, [](Random& random) {
    const auto [y, risks] = random_sample(random);
    std::array<double, 3> ordered{};  // AUC, Harrell, Uno
    std::array<double, 3> pairs{};
    double brier = 0;
    for (Row i = 0; i < y.size(); ++i) {
      if (y.time[i] > horizon) brier += risks[i] * risks[i] / uncensored(y, horizon);
      if (y.time[i] > horizon || y.died[i] == 0) continue;
      const double weight = 1 / uncensored(y, y.time[i] - 1);
      brier += weight * (1 - risks[i]) * (1 - risks[i]);
      for (Row j = 0; j < y.size(); ++j) {
        if (y.time[j] < y.time[i] || (y.time[j] == y.time[i] && y.died[j] != 0)) continue;
        const std::array weights{y.time[j] > horizon ? weight : 0, 1.0, weight * weight};
        for (std::size_t k = 0; k < weights.size(); ++k) {
          ordered[k] += weights[k] * concordant(risks[i], risks[j]);
          pairs[k] += weights[k];
        }
      }
    }
    const std::vector<double> values = metrics_of(y, risks);
    const auto value = [&](Metric metric) { return values[static_cast<std::size_t>(metric)]; };
    expect_close(value(Metric::auc), ordered[0] / pairs[0]);
    expect_close(value(Metric::c_harrell), ordered[1] / pairs[1]);
    expect_close(value(Metric::c_uno), ordered[2] / pairs[2]);
    expect_close(value(Metric::brier), brier / static_cast<double>(y.size()));
  });
}

CalibrationModel fit_on_rows(const HorizonSample& resample, CalibrationModel model, std::span<const Row> drawn) {
  for (std::vector<double>& column : model.columns) column = take(column, drawn);
  const RiskSets sets(resample.outcomes, all_rows(drawn.size()), {.to = horizon});
  const CoxDesign design(sets, column_source(model.columns));
  model.coefficients = PartialLikelihood(sets, design, Ties::efron).maximise().coefficients;
  return model;
}

void check_lanes(Random& random) {
  const auto [y, risks] = random_sample(random);
  const HorizonSample sample(y, horizon);
  const PreparedRisks prepared(sample, risks, false, all_metrics());
  const std::vector<double> counts =
      Resamples(y.size(), resample_lanes, random.below(1000)).counts(0, all_rows(y.size()));
  const std::vector<double> lanes =
      horizon_metrics(sample, std::span(&prepared, 1), all_metrics(), {resample_lanes, counts});
  for (std::size_t lane = 0; lane < resample_lanes; ++lane) {
    std::vector<Row> drawn;
    for (Row i = 0; i < y.size(); ++i)
      drawn.insert(drawn.end(), static_cast<std::size_t>(counts[i * resample_lanes + lane]), i);
    ASSERT_EQ(drawn.size(), y.size());
    const Outcomes repeated = take(y, drawn);
    const HorizonSample resample(repeated, horizon);
    PreparedRisks again(resample, take(risks, drawn), false, all_metrics());
    again.curve = fit_on_rows(resample, prepared.curve.value(), drawn);  // a resample keeps the sample's knots
    const std::vector<double> expected =
        horizon_metrics(resample, std::span(&again, 1), all_metrics(), {1, std::vector(y.size(), 1.0)});
    for (const Metric metric : all_metrics()) {
      const auto k = static_cast<std::size_t>(metric);
      expect_close(lanes[k * resample_lanes + lane], expected[k], metric >= Metric::calibration_slope ? 1e-4 : 1e-12);
    }
  }
}

TEST(HorizonMetrics, EachLaneIsTheSampleThatRepeatsItsRows) {
  for_each_instruction_set([] { for_random_cases(5, check_lanes); });
}

TEST(HorizonMetrics, ThoseCensoredAtTheLastMomentAreTheLiving) {
  const std::vector<double> values = metrics_of({.time = {3, horizon, horizon}, .died = {1, 0, 0}}, {0.5, 0.2, 0.7});
  EXPECT_EQ(values[0], 0.5);
  expect_close(values[1], (0.25 + 0.04 + 0.49) / 3);
}

TEST(HorizonMetrics, NoneExistsIfNobodyIsFollowedToTheHorizon) {
  EXPECT_THAT(metrics_of({.time = {3, 5, 7}, .died = {1, 1, 0}}, {0.5, 0.2, 0.7}), testing::Each(testing::IsNan()));
}

}  // namespace
}  // namespace prognosa
