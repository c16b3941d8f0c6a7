#include <cmath>

#include "prognosa/models/boosted/lightgbm.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Boosted : public InFolder {
 protected:
  /// Death within 100 days is likelier where x is large or missing, and in wards b and d. Follow-up often stops sooner.
  static void write_cohort(const std::string& path, std::uint64_t seed, double scale = 1, double offset = 0) {
    Random random(seed, Stream::simulation, 0);
    std::string text = "time,event,x,ward,noise\n";
    for (int p = 0; p < 30000; ++p) {
      const auto x = static_cast<double>(random.below(10));
      const std::size_t ward = random.below(5);
      const double risk = 0.05 + (x >= 7 || x == 0 ? 0.4 : 0) + (ward % 2 == 1 ? 0.2 : 0);
      const double death = uniform(random, 0, 100 / risk);
      const double last_contact = uniform(random, 0, 250);
      text += fmt::format("{},{},{},{},{}\n", std::min(death, last_contact), death < last_contact ? 1 : 0,
                          x == 0 ? "" : fmt::to_string(offset + scale * x), "abcde"[ward], random.below(100));
    }
    write(path, text);
  }
};

TEST(Trees, GiveTheLossThatLightgbmDoes) {
  for_random_cases(6, [](Random& random) {
    FeatureRows x{3};
    BinaryOutcomes outcomes{{}, uniform(random, 1500, 0.5, 2)};
    for (std::size_t row = 0; row < outcomes.weight.size(); ++row) {
      const double a = random.below(5) == 0 ? missing : uniform(random, -1, 1);
      const double b = std::round(uniform(random, -3, 3));
      const double level = random.below(8) == 0 ? missing : static_cast<double>(random.below(9));
      for (const double value : {a, b, level}) x.values.push_back(static_cast<float>(value));
      const double risk = (a < 0.3 ? 0.1 : 0.4) + (b > 0 ? 0.2 : 0) + (std::fmod(level, 3) == 0 ? 0 : 0.3);
      outcomes.happened.push_back(uniform(random, 0, 1) < risk ? 1 : 0);
    }
    const std::vector<Row> rows = all_rows(x.rows());
    const std::span<const Row> held_out = std::span(rows).subspan(999);
    const lightgbm::Bins bins(x, {.leaves = 9, .bins = 31, .least_in_leaf = 5, .learning_rate = 0.3, .factors = {2}});
    lightgbm::Booster booster(bins, std::span(rows).first(999), held_out, outcomes, -0.5, 1);
    for (int round = 0; round < 20; ++round) booster.add_round();
    const double expected = booster.held_out_loss();
    booster.add_round();
    for_each_instruction_set([&] {
      const std::vector<double> sums = sum_of_trees(booster.first_rounds(20).trees, x, held_out);
      double loss = 0;
      double weight = 0;
      for (std::size_t i = 0; i < sums.size(); ++i) {
        loss += outcomes.weight[held_out[i]] *
                std::log1p(std::exp((outcomes.happened[held_out[i]] != 0 ? -1 : 1) * (sums[i] - 0.5)));
        weight += outcomes.weight[held_out[i]];
      }
      expect_close(loss / weight, expected, 1e-7);  // its weights are in single precision
    });
  });
}

TEST_F(Boosted, FindsTheTrueRisksDespiteCensoringGapsAndLevels) {
  write_cohort("p.csv", 1);
  const Results fit = run("fit boosted p.csv --terms . --horizons 100 -o m.model");
  EXPECT_THAT(texts(fit, "importance", "term"), ElementsAre("x", "ward", "noise"));
  EXPECT_EQ(numbers(fit, "summary", "dropped")[0], 0);
  write("new.csv", "x,ward,noise\n3,a,50\n,a,50\n8,d,50\n3,f,50\n3,a,\n");
  const Results predicted = run("predict m.model new.csv");
  expect_close(numbers(predicted, "predictions", "risk"), std::vector{0.05, 0.45, 0.65, missing, missing}, 0.05);
  EXPECT_THAT(texts(predicted, "predictions", "note"),
              ElementsAre("", "x is missing", "", HasSubstr("never saw"), HasSubstr("never was in training")));
}

TEST_F(Boosted, NoRiskDependsOnThreadsOrOnAColumnsScale) {
  const auto risks = [&](const std::string& options, double scale, double offset) {
    write_cohort("p.csv", 2, scale, offset);
    run("fit boosted p.csv --terms . --horizons 50,100 --rounds 30 -o m.model " + options);
    return numbers(run("predict m.model p.csv"), "predictions", "risk");
  };
  for (const std::string options : {"", "--patience 0"}) {
    const std::vector<double> usual = risks(options + " --threads 1", 1, 0);
    EXPECT_EQ(risks(options + " --threads 2", 1, 0), usual);
    expect_close(risks(options, 1, 1e10), usual);
    expect_close(risks(options, 1e-7, 0), usual);
  }
}

TEST_F(Boosted, EarlyStoppingHoldsOutWholePatients) {
  // Trees could tell these patients apart by their labs, and would seem to predict if visits were held out at random.
  run("simulate decline c --patients 500");
  const Results fit =
      run("fit boosted c --terms 'first(sodium) + age + sex' --at visits --horizons 2y --leaves 31 --leaf-size 1");
  EXPECT_GT(numbers(fit, "summary", "loss")[0], 0.95 * numbers(fit, "summary", "null_loss")[0]);
}

TEST_F(Boosted, LateSnapshotsAreNotMadeDeadlyByTheirShortFollowUp) {
  Random random(1, Stream::simulation, 0);
  std::string text = "time,event,x\n";
  for (int p = 0; p < 20000; ++p) {
    const double death = -1000 * std::log(uniform(random, 1e-9, 1));
    const double last_contact = uniform(random, 300, 700);
    text += fmt::format("{},{},{}\n", std::min(death, last_contact), death < last_contact ? 1 : 0, p % 2);
  }
  write("p.csv", text);
  write("new.csv", "x\n1\n");
  run("fit boosted p.csv --terms x --at 0:600:100 --horizons 200 -o m.model");
  expect_close(numbers(run("predict m.model new.csv --at 0:600:200"), "predictions", "risk"),
               std::vector(4, 1 - std::exp(-0.2)), 0.02);
}

TEST_F(Boosted, TakesAColumnAsItsOutcomeAndRefusesTooFewCases) {
  std::string text = "x,same,icu,rare\n";
  for (int p = 0; p < 400; ++p)
    text += fmt::format("{},1,{},{}\n", p, p % 10 < (p < 200 ? 1 : 8) ? "yes" : "no", p < 9 ? 1 : 0);
  write("p.csv", text);
  run("fit boosted p.csv --terms x --outcome icu -o m.model");
  write("new.csv", "x,same\n100,1\n300,1\n");
  expect_close(numbers(run("predict m.model new.csv"), "predictions", "risk"), std::vector{0.1, 0.8}, 0.05);
  run("fit boosted p.csv --terms same --outcome icu -o m.model");
  EXPECT_THAT(said, HasSubstr("the same risk"));
  expect_close(numbers(run("predict m.model new.csv"), "predictions", "risk"), std::vector{0.45, 0.45}, 1e-6);
  EXPECT_THAT(refusal("fit boosted p.csv --terms x --outcome rare"), HasSubstr("there are 9 with"));
}

TEST_F(Boosted, HistoryLeavesOutWhatNoSnapshotHas) {
  const Results fit = run("fit boosted pbcseq --terms 'history(bili)' --horizons 5y");
  EXPECT_THAT(said, HasSubstr("sd(bili)"));
  EXPECT_EQ(fit.at("importance").rows(), 5);
  EXPECT_THAT(refusal("fit boosted pbcseq --terms 'age + sd(bili)' --horizons 5y"),
              HasSubstr("'sd(bili)' has no value"));
}

}  // namespace
}  // namespace prognosa
