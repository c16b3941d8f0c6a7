#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Automatic = InFolder;

TEST_F(Automatic, ChoosesEverythingAndNeverATermThatGivesTheAnswerAway) {
  write_changed_example("c", [](Table& patients) {
    Table added("");
    for (std::size_t row = 0; row < patients.rows(); ++row) {
      added.add_row({{"Split", row % 2},
                     {"cv_fold", row % 5},
                     {"arm", row % 3 == 0 ? "test" : "train"},
                     {"hospital_id", row},
                     {"surname", fmt::format("n{}", row)},
                     {"seen", fmt::format("2020-01-0{}", 1 + row % 3)},
                     {"one", 1},
                     {"born", 19480501 + row % 28},
                     {"card", 4'542'943'872 + row * row},
                     {"age_last", patients.at("age").numbers[row] + patients.at("time").numbers[row] / 365.25},
                     {"status", patients.at("event").numbers[row]},
                     {"weight", row % 4 == 0 ? missing : static_cast<double>(60 + row % 17)}});
    }
    patients.columns.insert(patients.columns.end(), added.columns.begin(), added.columns.end());
  });
  const Results results = run("compare c --bootstrap 100");
  EXPECT_THAT(said, HasSubstr("--terms \"age + sex + trt + weight + albumin + "));
  EXPECT_THAT(said, HasSubstr("log(bili)"));
  EXPECT_THAT(said, HasSubstr("(numbers that look like ids or dates): born, card."));
  EXPECT_THAT(said, HasSubstr("less age, it rises with the time to death): age_last."));
  EXPECT_THAT(said, HasSubstr("(an id or a split): Split, cv_fold, arm, hospital_id."));
  EXPECT_THAT(said, HasSubstr("--horizons \"2y,3y,5y\""));
  EXPECT_THAT(texts(results, "ranking", "model"),
              testing::IsSupersetOf({"cox", "landmark", "logistic", "boosted", "deephit", "ensemble"}));
  EXPECT_GE(numbers(results, "metrics", "snapshots").front(),
            308);  // four lack platelet, and in some folds none of them dies
  EXPECT_TRUE(std::ranges::is_sorted(numbers(results, "ranking", "ipa"), std::greater()));
  EXPECT_GT(numbers(results, "ranking", "ipa").front(), 0.15);
}

TEST_F(Automatic, FewDeathsGetFewFamiliesAndNoiseGetsNoRecommendation) {
  std::string text = "time,event,a,b\n";
  Random random(1, Stream::simulation, 0);
  for (int row = 0; row < 120; ++row)
    text += fmt::format("{},{},{},{}\n", 1 + random.below(700), row % 2, random.below(100), random.below(100));
  write("noise.csv", text);
  const Results results = run("compare noise.csv");
  EXPECT_THAT(said, HasSubstr("60 deaths are too few for deepsurv"));
  EXPECT_THAT(texts(results, "ranking", "recommended"), testing::Each("no"));
  EXPECT_THAT(results.remarks, ElementsAre(HasSubstr("No model is recommended")));
}

TEST_F(Automatic, TheSimplestModelWithinNoiseIsRecommended) {
  write("s.toml",
        "data = 'pbcseq'\nhorizons = '5y'\nmetrics = 'ipa'\n"
        "[[model]]\nname = 'more'\nfamily = 'cox'\nterms = 'log(bili) + albumin + age + trt'\n"
        "[[model]]\nname = 'less'\nfamily = 'cox'\nterms = 'log(bili) + albumin + age'\n"
        "[[model]]\nname = 'least'\nfamily = 'cox'\nterms = 'sex'\n");
  const Results results = run("run s.toml");
  const Table& ranking = results.at("ranking");
  for (std::size_t row = 0; row < 3; ++row)
    EXPECT_EQ(ranking.at("recommended").text_at(row) == "yes", ranking.at("model").text_at(row) == "less");
  EXPECT_EQ(ranking.at("verdict").text_at(2), "behind");
  // With one time and horizon, a gap is a difference.
  EXPECT_THAT(numbers(results, "differences", "upper"),
              testing::Contains(testing::DoubleEq(ranking.at("gap_upper").numbers[2])));
}

TEST_F(Automatic, OneModelsFailureDoesNotStopTheRest) {
  for (const char* validation : {"--horizons 60", "--horizons 200 --folds 3"}) {
    const Results results = run(
        fmt::format("compare pbcseq --models boosted,cox --terms age --bootstrap 0 --report r.html {}", validation));
    EXPECT_THAT(texts(results, "failures", "model"), ElementsAre("boosted"));
    EXPECT_THAT(texts(results, "metrics", "model"), testing::Each("cox"));
    EXPECT_THAT(said, HasSubstr("boosted is left out: "));
    EXPECT_THAT(read_file("r.html"), Not(HasSubstr("trees need")));
  }
  EXPECT_THAT(refusal("compare pbcseq --models cox,logistic,ensemble --terms agee"), HasSubstr("Did you mean 'age'?"));
}

TEST_F(Automatic, LateEntryIsJudgedOnceMostHaveEntered) {
  write_changed_example("c", [](Table& patients) {
    Column entry = number_column("entry", {});
    for (const double time : patients.at("time").numbers)
      entry.numbers.push_back(entry.size() < 5 ? 0 : std::min(time - 1, 100.0));
    patients.columns.push_back(entry);
  });
  const std::string command =
      "compare c/patients.csv --entry-column entry --models cox,royston-parmar --bootstrap 0 --report r.html";
  EXPECT_THAT(numbers(run(command), "metrics", "snapshots"), testing::Each(testing::Gt(90)));
  EXPECT_THAT(said, HasSubstr("--at \"4m\""));
  EXPECT_THAT(read_file("r.html"), HasSubstr("only from their entry"));
  EXPECT_EQ(run(command + " --at 0 --horizons 5y --folds 2").find("ranking"), nullptr);
}

TEST_F(Automatic, InitWritesTheStudyThatCompareWouldRun) {
  run("init gbsg -o studies/s.toml --missing-codes -99");
  EXPECT_THAT(refusal("init gbsg -o studies/s.toml"), HasSubstr("left as it is"));
  EXPECT_EQ(to_csv_text(run("run studies/s.toml --bootstrap 40").at("ranking")),
            to_csv_text(run("compare gbsg --bootstrap 40 --threads 1").at("ranking")));
}

}  // namespace
}  // namespace prognosa
