#include <cmath>
#include <numeric>

#include "support/support.h"

namespace prognosa {
namespace {

class Network : public InFolder, public testing::WithParamInterface<std::string> {
 protected:
  static std::string fit(const std::string& rest) { return "fit " + GetParam() + " " + rest + " -o m.model"; }
};

TEST_P(Network, FindsTrueRisksThatNoLinearModelCould) {
  const auto hazard = [](double x) { return std::exp(1.5 * x * x) / 400; };
  Random random(1, Stream::simulation, 0);
  std::string text = "time,event,x\n";
  for (int p = 0; p < 12000; ++p) {
    const double x = uniform(random, -1.1, 1.1);
    const double death = std::ceil(-std::log(uniform(random, 1e-9, 1)) / hazard(x));
    const double last_contact = std::ceil(uniform(random, 0, 900));
    text += fmt::format("{},{},{}\n", std::min(death, last_contact), death <= last_contact ? 1 : 0, 1e9 + x);
  }
  write("p.csv", text);
  write("new.csv", "x\n999999999.1\n1000000000\n1000000000.9\n");
  run(fit("p.csv --terms x --members 2"));
  std::vector<double> truth;
  for (const double x : {-0.9, 0.0, 0.9})
    truth.insert(truth.end(), {1 - std::exp(-50 * hazard(x)), 1 - std::exp(-200 * hazard(x)), missing});
  for (const char* at : {"0", "60"})  // the hazard is constant, so having lived makes no difference
    expect_close(
        numbers(run(fmt::format("predict m.model new.csv --horizons 50,200,1000 --at {}", at)), "predictions", "risk"),
        truth, 0.06);
}

TEST_P(Network, AnEarlyStopLeavesSmallRisksOfTheRightSize) {
  run(fit("pbcseq --terms 'age + log(bili) + albumin'"));
  const Results results = run("evaluate m.model pbcseq --horizons 1y,3y --metrics oe_ratio --bootstrap 0");
  expect_close(numbers(results, "metrics", "estimate"), std::vector{1.0, 1.0}, 0.2);
}

TEST_P(Network, IbsStopsWhereTheCurvesDo) {
  run(fit("pbcseq --terms 'age + log(bili)' --window 2y"));
  const std::vector<double> briers =
      numbers(run("evaluate m.model pbcseq --horizons 2m:24m:1m --metrics brier --bootstrap 0"), "metrics", "estimate");
  const Results whole = run("evaluate m.model pbcseq --horizons 1y --metrics ibs --bootstrap 0");
  EXPECT_NEAR(numbers(whole, "metrics", "estimate").at(0), std::reduce(briers.begin(), briers.end()) / 23, 0.003);
}

TEST_P(Network, SaysWhomLateEntryLeavesOut) {
  std::string text = "time,event,x,entry\n";
  for (int p = 0; p < 60; ++p) text += fmt::format("{},1,{},{}\n", 20 + p, p % 7, p < 15 ? 10 : 0);
  write("p.csv", text);
  run(fit("p.csv --terms x --entry-column entry"));
  EXPECT_THAT(said, HasSubstr("15 of 60 snapshots"));
}

TEST_P(Network, NoRiskDependsOnThreadsOrOnTheOtherPatients) {
  const auto risks = [&](const std::string& options) {
    run(fit("pbcseq --terms 'age + sex + log(bili) + chol' --at 0,1y --layers 48,48 --epochs 4 " + options));
    return numbers(run("predict m.model pbcseq --at 1y --horizons 1y,3y"), "predictions", "risk");
  };
  for (const std::string options : {"--patience 0", "--members 2"}) {
    const std::vector<double> alone = risks(options + " --threads 1");
    expect_close(risks(options + " --threads 2"), alone, 0);
    expect_close(
        numbers(run("predict m.model pbcseq --at 1y --horizons 1y,3y --where patient_id=7"), "predictions", "risk"),
        std::span(alone).subspan(12, 2), 1e-15);
  }
}

TEST_P(Network, ALossThatIsNotFiniteIsRecoveredFromOrRefused) {
  run(fit("pbcseq --terms 'age + bili' --learning-rate 1 --weight-decay 19 --batch-size 4 --epochs 9 --patience 0"));
  EXPECT_THAT(said, HasSubstr("began again at a --learning-rate of 0.1"));
  EXPECT_THAT(read_file("m.model"), Not(testing::ContainsRegex("[[,]null")));
}

INSTANTIATE_TEST_SUITE_P(Each, Network, testing::Values("deepsurv", "deephit", "nnet-survival", "cox-time"));

using Tallies = InFolder;

TEST_F(Tallies, OfNoiseSeemToPredictOnlyIfCountedPastTheSnapshot) {
  run("simulate claims c --patients 2500 --signal 0");
  const auto concordance = [&](const std::string& terms) {
    return numbers(run("compare c --models deepsurv --members 1 --at 6m --horizons 1y --metrics c_antolini --bootstrap "
                       "0 --terms " +
                       terms),
                   "metrics", "estimate")[0];
  };
  EXPECT_GT(concordance("final_treatments+final_adverse_events"), 0.85);
  EXPECT_NEAR(concordance("count(tr*)+count(ae*)"), 0.5, 0.04);
}

}  // namespace
}  // namespace prognosa
