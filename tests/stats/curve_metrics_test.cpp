#include "prognosa/stats/curve_metrics.h"

#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

/// Weibull curves that cross, some of them equal.
struct Sample {
  Sample(Random& random, std::size_t rows, std::size_t longest) : outcomes(random_outcomes(random, rows, longest)) {
    outcomes = take(outcomes, order_by_time(outcomes));
    for (std::size_t row = 0; row < rows; ++row) {
      scales.push_back(std::ceil(uniform(random, 0, 4) + 4 * outcomes.time[row] / static_cast<double>(longest)) *
                       static_cast<double>(longest) / 5);
      shapes.push_back(static_cast<double>(1 + random.below(2)));
    }
  }

  double hazard(Row row, double time) const { return std::pow(time / scales[row], shapes[row]); }

  CurveSource source() const {
    return [this](std::span<const Row> rows, std::span<const double> times, double* out) {
      for (const Row row : rows) {
        for (const double time : times) *out++ = hazard(row, time);
      }
    };
  }

  /// Over all ordered pairs, with `heavier` counted `weight` times.
  double plain_concordance(Row heavier = 0, double weight = 1) const {
    double score = 0;
    double pairs = 0;
    for (Row i = 0; i < outcomes.size(); ++i) {
      for (Row j = 0; j < outcomes.size(); ++j) {
        const bool tie = outcomes.time[i] == outcomes.time[j];
        if (i == j || outcomes.time[i] > outcomes.time[j] || (outcomes.died[i] == 0 && !(tie && outcomes.died[j] != 0)))
          continue;
        const double lead =
            (hazard(i, outcomes.time[i]) - hazard(j, outcomes.time[i])) * (outcomes.died[i] != 0 ? 1 : -1);
        double own = lead > 0 ? 1 : 0;
        if (lead == 0) own = 0.5;
        if (tie && outcomes.died[i] != 0 && outcomes.died[j] != 0) own = lead == 0 ? 1 : 0.5;
        const double count = i == heavier || j == heavier ? weight : 1;
        score += count * own;
        pairs += count;
      }
    }
    return score / pairs;
  }

  Outcomes outcomes;
  std::vector<double> scales;
  std::vector<double> shapes;
};

TEST(CurveMetrics, ConcordanceAndItsInfluenceAreThoseOfAllPairs) {
  for_random_cases(20, [](Random& random) {
    const Sample sample(random, 10 + random.below(400), 1 + random.below(200));
    const CurveMetric metric = antolini_concordance(sample.outcomes, sample.source());
    expect_close(metric.value, sample.plain_concordance());
    const auto row = static_cast<Row>(random.below(sample.outcomes.size()));
    expect_close(metric.influence[row],
                 (sample.plain_concordance(row, 1.001) - sample.plain_concordance(row, 0.999)) / 0.002, 1e-7);
  });
}

TEST(CurveMetrics, MergingVeryManyTimesHardlyMovesConcordance) {
  Random random(1, Stream::simulation, 0);
  const Sample sample(random, 8000, 1'000'000);
  ASSERT_GT(sample.outcomes.deaths(), 5100);
  expect_close(antolini_concordance(sample.outcomes, sample.source()).value, sample.plain_concordance(), 2e-5);
}

TEST(CurveMetrics, BriersInfluenceIsThatOfLeavingARowOut) {
  Random random(1, Stream::simulation, 0);
  Sample sample(random, 500, 30);
  std::ranges::fill(sample.outcomes.died, 1);  // the influence takes the censoring weights as known
  const CurveMetric metric = integrated_brier(sample.outcomes, sample.source());
  std::vector<Row> others = all_rows(500);
  std::erase(others, 200);
  sample.outcomes = take(sample.outcomes, others);
  sample.scales = take(sample.scales, others);
  sample.shapes = take(sample.shapes, others);
  expect_close(metric.influence[200],
               (metric.value - integrated_brier(sample.outcomes, sample.source()).value) * 499 / 500);
}

using WholeCurves = InFolder;

TEST_F(WholeCurves, MatchPlainR) {
  run("fit cox pbcseq --terms 'age + log(bili)' --strata sex -o m.model");
  const Results results = run("evaluate m.model pbcseq --horizons 1y --metrics c_antolini,ibs");
  expect_reference(results.at("metrics"), "whole_curves");
  EXPECT_TRUE(is_missing(numbers(results, "metrics", "horizon")[0]));
  EXPECT_LT(numbers(results, "metrics", "lower")[0], numbers(results, "metrics", "estimate")[0] - 0.02);
}

TEST_F(WholeCurves, InCrossValidationAreMeansOverTheFolds) {
  write_late_example();
  const std::string metrics = " --horizons 1y --metrics c_antolini,ibs --bootstrap 0";
  std::vector<double> means(2);
  for (const auto& [fitted, judged] : {std::pair{"placebo", "penicillamine"}, std::pair{"penicillamine", "placebo"}}) {
    run(fmt::format("fit cox late --terms bili --where trt={} -o m.model", fitted));
    const Results results = run(fmt::format("evaluate m.model late --where trt={}{}", judged, metrics));
    for (std::size_t k = 0; k < 2; ++k) means[k] += numbers(results, "metrics", "estimate")[k] / 2;
  }
  expect_close(numbers(run("compare late --models cox,logistic --terms bili --fold-column trt" + metrics), "metrics",
                       "estimate"),
               means);
}

}  // namespace
}  // namespace prognosa
