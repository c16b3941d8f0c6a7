#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

using Studies = InFolder;

TEST_F(Studies, CompareIsFitThenEvaluate) {
  const std::string terms = " --terms 'age + log(bili)'";
  const std::string judged = " --at 0:3y:1y --horizons 2y --bootstrap 40";
  run("fit cox pbcseq --where trt=placebo -o cox.model" + terms);
  run("fit landmark pbcseq --where trt=placebo --at 0:3y:1y -o landmark.model" + terms);
  const Results apart = run("evaluate cox.model landmark.model pbcseq --where trt=penicillamine" + judged);
  const Results together = run("compare pbcseq --models cox,landmark --test trt=penicillamine" + terms + judged);
  for (const char* table : {"metrics", "differences", "calibration"})
    EXPECT_EQ(to_csv_text(together.at(table)), to_csv_text(apart.at(table)));
}

TEST_F(Studies, ResultsDependOnTheSeedAndNotOnThreads) {
  run("simulate lung c --patients 3000");
  const auto text = [&](const std::string& options) {
    return to_json_text(
        run("compare c --models cox,landmark --terms '. - split + varying(albumin)' --at 0:6m:2m --horizons 1m,3m "
            "--bootstrap 20 --censoring age " +
            options)
            .tables);
  };
  EXPECT_TRUE(text("--threads 1") == text("--threads 2"));
  EXPECT_FALSE(text("--seed 2") == text("--seed 1"));
}

TEST_F(Studies, TheDotLeavesOutTheColumnThatSplits) {
  const Results results =
      run("compare pbcseq/patients.csv --models cox --terms . --test trt=placebo --horizons 2y --bootstrap 0");
  EXPECT_THAT(texts(results, "coefficients", "term"), ElementsAre("age", "sex=male"));
}

TEST_F(Studies, EachModelOfAFileHasItsOwnTermsAndOptions) {
  write("studies/s.toml", R"(data = "../pbcseq"
horizons = ["1y", 500]
at = "0:3y:1y"
terms = "age"
bootstrap = 0
[[model]]
family = "cox"
[[model]]
name = "second"
family = "landmark"
terms = ["sex", "bili"]
periods = "1y"
)");
  const Results results = run("run studies/s.toml");
  EXPECT_THAT(texts(results, "coefficients", "term"), ElementsAre("age", "sex=male", "bili", "sex=male", "bili"));
  EXPECT_THAT(texts(results, "models", "model"), ElementsAre("cox", "second"));
  EXPECT_THAT(numbers(results, "cohort", "count"), ElementsAre(209, 103));
}

TEST_F(Studies, AnEnsembleThatLosesAMemberIsJudgedWithoutIt) {
  const auto study = [&](const std::string& name, const std::string& extra) {
    write(name + ".toml", R"(data = "pbcseq"
horizons = ["4y"]
terms = "log(bili) + age"
fold-column = "trt"
bootstrap = 0
[[model]]
family = "cox"
[[model]]
family = "logistic"
)" + extra + "[[model]]\nfamily = 'ensemble'\n");
    return run("run " + name + ".toml");
  };
  // The column of the folds can be fitted on everybody, but has a level in each fold that the others lack.
  const Results lost = study("lost", "[[model]]\nname = 'doomed'\nfamily = 'cox'\nterms = 'trt + albumin'\n");
  EXPECT_THAT(texts(lost, "failures", "model"), ElementsAre("doomed"));
  const Results without = study("without", "");
  for (const char* table : {"weights", "metrics"})
    EXPECT_EQ(to_csv_text(lost.at(table)), to_csv_text(without.at(table)));
}

TEST_F(Studies, AFilesMistakesNameTheirLine) {
  const auto message = [&](const std::string& text) {
    write("s.toml", "data = 'pbcseq'\n" + text);
    return refusal("run s.toml");
  };
  EXPECT_THAT(message("horizon = 30\n[[model]]\n"),
              HasSubstr("line 2: a study has no option 'horizon'. Did you mean 'horizons'?"));
  EXPECT_THAT(message("horizons = '3 months'\n[[model]]\n"), HasSubstr("line 2: --horizons"));
  EXPECT_THAT(message("[[model]]\nfamily = 'cox'\nknots = 3\n"), HasSubstr("cox has no option 'knots'"));
  EXPECT_THAT(message("[[model]]\nfamily = 'cox'\n[[model]]\nfamily = 'cox'\n"), HasSubstr("line 4: two models"));
  EXPECT_THAT(message("é at = 0\n"), HasSubstr("line 2"));
  EXPECT_THAT(message("[[[\n"), HasSubstr("line 2"));
  EXPECT_THAT(message("at = 0:12m\n"), HasSubstr("line 2"));
}

TEST_F(Studies, TheDemoLeavesAReportAndACohortAndSparesChanges) {
  EXPECT_THAT(numbers(run("demo"), "ranking", "auc"),
              testing::AllOf(testing::SizeIs(11), testing::Each(testing::Gt(0.7))));
  EXPECT_THAT(read_file("prognosa-demo/report.html"), HasSubstr("TRIPOD+AI checklist"));
  EXPECT_EQ(run("check prognosa-demo/pbcseq").at("problems").rows(), 0);
  write("prognosa-demo/study.toml", "# mine");
  EXPECT_THAT(refusal("demo"), HasSubstr("left as it is"));
  EXPECT_THAT(refusal("simulate lung prognosa-demo/pbcseq"), HasSubstr("left as it is"));
}

}  // namespace
}  // namespace prognosa
