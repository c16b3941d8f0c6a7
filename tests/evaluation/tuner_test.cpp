#include <cmath>

#include "prognosa/report/data_formats.h"
#include "prognosa/stats/bayesian_search.h"
#include "support/support.h"

namespace prognosa {
namespace {

TEST(BayesianSearch, ClosesInOnAMaximumFarSoonerThanChance) {
  const auto height = [](const std::vector<double>& x) {
    return -std::pow(x[0] - 0.8, 2) - 3 * std::pow(x[1] - 0.3, 2) - std::pow(x[2] - x[0] / 2, 2);
  };
  for_random_cases(3, [&](Random& random) {
    std::vector<Probe> tried{{std::vector(5, 0.5), height(std::vector(5, 0.5))}};
    while (tried.size() < 30) {
      const std::vector<double> point =
          propose_point(tried, [](std::vector<double>&) {}, Random(random.below(1000), Stream::tuning, tried.size()));
      tried.push_back({point, point[3] > 0.9 ? missing : height(point)});
    }
    // One random point in 1,000 is this high.
    EXPECT_TRUE(std::ranges::any_of(tried, [](const Probe& probe) { return probe.score > -0.0055; }));
  });
}

class Tuner : public InFolder {
 protected:
  const std::string search =
      "fit nnet-survival pbcseq --terms 'age + log(bili) + albumin' --epochs 8 --layers 8 --ranges dropout=0.2:0.4 ";
};

TEST_F(Tuner, KeepsToItsRangesStopsBadTrialsAndFitsTheBest) {
  const Results results = run(search + "--tune 12 -o m.model");
  const Table& trials = results.at("trials");
  EXPECT_EQ(trials.find("width"), nullptr);
  EXPECT_THAT(trials.at("dropout").numbers, testing::Each(testing::AllOf(testing::Ge(0.2), testing::Le(0.4))));
  EXPECT_THAT(trials.at("folds").numbers, testing::Contains(2));
  const std::vector<std::string> chosen = texts(trials.at("chosen"));
  const auto best = static_cast<std::size_t>(std::ranges::find(chosen, "yes") - chosen.begin());
  std::string options;
  for (const char* name : {"dropout", "learning-rate", "batch-size", "weight-decay"})
    options += fmt::format(" --{} {}", name, trials.at(name).numbers[best]);
  for (std::size_t t = 0; t < trials.rows(); ++t)
    EXPECT_TRUE(trials.at("folds").numbers[t] < 5 || trials.at("score").numbers[t] <= trials.at("score").numbers[best]);
  run("fit nnet-survival pbcseq --terms 'age + log(bili) + albumin' --epochs 8 --layers 8 -o plain.model" + options);
  EXPECT_EQ(to_json_text(run("predict m.model pbcseq --horizons 2y").tables),
            to_json_text(run("predict plain.model pbcseq --horizons 2y").tables));
}

TEST_F(Tuner, ASearchResumesToTheSameEndButNotOnOtherData) {
  const std::string whole = to_json_text(run(search + "--tune 11").tables);
  run(search + "--tune 6 -o m.model");
  EXPECT_EQ(to_json_text(run(search + "--tune 11 -o m.model").tables), whole);
  EXPECT_THAT(said, HasSubstr("goes on from the 6 trials in m.model.trials"));

  write_changed_example("pbcseq2", [](Table& patients) { std::ranges::reverse(patients.find("age")->numbers); });
  std::string other = search;
  run(other.insert(other.find("pbcseq") + 6, "2") + "--tune 2 -o m.model");
  EXPECT_THAT(said, Not(HasSubstr("goes on")));
}

TEST_F(Tuner, SeesNoTestPatient) {
  const auto trials = [&](double scale) {
    write_changed_example("c", [&](Table& patients) {
      for (std::size_t row = 0; row < patients.rows(); ++row)
        patients.find("age")->numbers[row] *= patients.at("sex").text_at(row) == "male" ? scale : 1;
    });
    return to_csv_text(
        run("compare c --models boosted --terms 'age + bili' --test sex=male --horizons 5y --bootstrap 0 --tune 3")
            .at("trials"));
  };
  EXPECT_EQ(trials(1), trials(0.8));
}

TEST_F(Tuner, TakesAnOutcomeColumnAndRefusesWhatItCannotDo) {
  EXPECT_GT(numbers(run("fit boosted pbcseq --terms 'age + bili' --outcome event --tune 1 --tune-metric auc"), "trials",
                    "score")[0],
            0.7);
  EXPECT_THAT(refusal(search + "--tune 3 --dropout 0.1"), HasSubstr("also fixed"));
  EXPECT_THAT(refusal(search), HasSubstr("is for --tune"));
  EXPECT_THAT(refusal(search + "--tune 3 --tune-metric auc"), HasSubstr("c_antolini or ibs"));
  EXPECT_THAT(refusal("fit deepsurv pbcseq --terms age --tune 3 --ranges dropout=0:2"), HasSubstr("--ranges"));
  EXPECT_THAT(refusal("fit cox pbcseq --terms age --tune 3"), HasSubstr("tune"));
}

}  // namespace
}  // namespace prognosa
