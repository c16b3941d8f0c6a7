#include <cmath>
#include <set>

#include "prognosa/models/network/losses.h"
#include "prognosa/stats/partial_likelihood.h"
#include "support/support.h"

namespace prognosa {
namespace {

struct Batch {
  Batch(const NetworkLoss& of, const Outcomes& outcomes, Random& random)
      : loss(of),
        examples(loss.draw(all_rows(outcomes.size()), random)),
        outputs(examples.size(), loss.start().size()) {
    for (std::size_t i = 0; i < outputs.rows(); ++i)
      std::ranges::copy(uniform(random, outputs.cols(), -2, 2), outputs.row(i).begin());
  }

  double value() const {
    Matrix copy = outputs;
    return loss.evaluate(examples, copy);
  }

  void expect_true_gradient() {
    Matrix gradient = outputs;
    loss.evaluate(examples, gradient);
    for (std::size_t i = 0; i < outputs.rows(); ++i) {
      for (std::size_t k = 0; k < outputs.cols(); ++k) {
        outputs(i, k) += 1e-6;
        const double above = value();
        outputs(i, k) -= 2e-6;
        expect_close(gradient(i, k), (above - value()) / 2e-6, 1e-7);
        outputs(i, k) += 1e-6;
      }
    }
  }

  const NetworkLoss& loss;
  std::vector<Example> examples;
  Matrix outputs;
};

/// Times are whole, and each ends an interval, so that nobody is censored part way.
const Intervals days{{1, 2, 3, 4, 5}};

TEST(NetworkLosses, EveryGradientMatchesFiniteDifferences) {
  for_random_cases(10, [](Random& random) {
    const Outcomes outcomes = random_outcomes(random, 25, 9);
    const Intervals intervals = Intervals::at_quantiles(outcomes, 4);
    for (const auto& loss : {deepsurv_loss(outcomes), cox_time_loss(outcomes, intervals),
                             nnet_survival_loss(outcomes, intervals), deephit_loss(outcomes, intervals, 0.3, 0.4)})
      Batch(*loss, outcomes, random).expect_true_gradient();
  });
}

TEST(NetworkLosses, DeepSurvIsEfronsPartialLikelihoodInAnyOrder) {
  for_random_cases(20, [](Random& random) {
    const Outcomes outcomes = random_outcomes(random, 40, 5);
    const auto loss = deepsurv_loss(outcomes);
    const Batch batch(*loss, outcomes, random);
    std::vector<std::vector<double>> column{std::vector<double>(outcomes.size())};
    for (std::size_t i = 0; i < outcomes.size(); ++i) column[0][batch.examples[i].row] = batch.outputs(i, 0);
    const RiskSets sets(outcomes);
    const CoxDesign design(sets, column_source(column));
    expect_close(batch.value(), -PartialLikelihood(sets, design, Ties::efron).evaluate(std::vector{1.0}) /
                                    static_cast<double>(outcomes.deaths()));
  });
}

TEST(NetworkLosses, DeepHitIsItsSumOverPairs) {
  for_random_cases(20, [](Random& random) {
    const Outcomes outcomes = random_outcomes(random, 30, 5);
    const auto loss = deephit_loss(outcomes, days, 0.2, 0.1);
    const Batch batch(*loss, outcomes, random);
    const auto risk = [&](std::size_t i, double by) {
      double sum = 0;
      double total = 1;
      for (std::size_t k = 0; k < days.size(); ++k) {
        total += std::exp(batch.outputs(i, k));
        sum += days.ends[k] <= by ? std::exp(batch.outputs(i, k)) : 0;
      }
      return sum / total;
    };
    double expected = 0;
    for (std::size_t i = 0; i < 30; ++i) {
      const double time = outcomes.time[batch.examples[i].row];
      const bool died = outcomes.died[batch.examples[i].row] != 0;
      expected -= 0.2 / 30 * std::log(died ? risk(i, time) - risk(i, time - 1) : 1 - risk(i, time));
      for (std::size_t j = 0; j < 30 && died; ++j) {
        const Row other = batch.examples[j].row;
        if (outcomes.time[other] > time || (outcomes.time[other] == time && outcomes.died[other] == 0))
          expected += 0.8 / 900 * std::exp((risk(j, time) - risk(i, time)) / 0.1);
      }
    }
    expect_close(batch.value(), expected);
  });
}

TEST(NetworkLosses, NnetSurvivalByHand) {
  // With every hazard a fifth: a death in the second interval, and censorings early and late in it.
  const Outcomes outcomes{.time = {2, 1.4, 1.6}, .died = {1, 0, 0}};
  Matrix outputs(3, 5);
  for (std::size_t i = 0; i < 3; ++i) std::ranges::fill(outputs.row(i).first(5), std::log(0.25));
  expect_close(nnet_survival_loss(outcomes, days)->evaluate(std::vector<Example>{{0}, {1}, {2}}, outputs),
               -std::log(0.8 * 0.2 * 0.8 * 0.8 * 0.8) / 3);
}

TEST(NetworkLosses, CoxTimeDrawsControlsFromTheWholeRiskSetOfItsOwnRows) {
  const Outcomes outcomes{.time = {1, 2, 2, 3, 4}, .died = {0, 0, 1, 0, 0}};
  const auto loss = cox_time_loss(outcomes, days);
  std::set<Row> controls;
  for_random_cases(60, [&](Random& random) { controls.insert(loss->draw(all_rows(4), random).at(1).row); });
  EXPECT_THAT(controls, ElementsAre(1, 2, 3));
}

}  // namespace
}  // namespace prognosa
