#include <set>

#include "prognosa/base/checksums.h"
#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {
namespace fs = std::filesystem;

class Run : public InFolder {
 protected:
  Results run_cox(const std::string& top, const std::string& terms = "age + log(bili)") {
    write("s.toml",
          fmt::format(
              "{}\nhorizons = '3y'\nbootstrap = 0\n[[model]]\nname = '../my model'\nfamily = 'cox'\nterms = '{}'\n",
              top, terms));
    return run("run s.toml");
  }
};

TEST_F(Run, LeavesFinalModelsOfEverybodyAndARecord) {
  const Results results = run_cox("data = 'pbcseq'");
  const Results whole = run("fit cox pbcseq --terms 'age + log(bili)' -o whole.model");
  EXPECT_EQ(numbers(results, "final_coefficients", "estimate"), numbers(whole, "coefficients", "estimate"));
  EXPECT_EQ(to_csv_text(run("predict s-results/models/my-model.model pbcseq --horizons 1y").at("predictions")),
            to_csv_text(run("predict whole.model pbcseq --horizons 1y").at("predictions")));
  EXPECT_EQ(sha256_of("abc"), "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad");
  for (const char* file :
       {"s.toml", "pbcseq/patients.csv", "pbcseq/measurements.csv", "s-results/models/my-model.model"})
    EXPECT_THAT(read_file("s-results/record.csv"), HasSubstr(sha256_of(read_file(file))));
  EXPECT_THAT(read_file("s-results/report.html"),
              HasSubstr("The outcome was death within 3 years, predicted at the index date"));
  EXPECT_FALSE(fs::exists("s-results/.unfinished"));
}

TEST_F(Run, AnInterruptedStudyGoesOnUnlessItsInputsChanged) {
  const std::string study =
      "data = 'pbcseq'\nhorizons = '5y'\nterms = 'age + bili'\nbootstrap = 0\nfolds = 2\nmetrics = 'ipa'\n"
      "[[model]]\nfamily = 'cox'\n[[model]]\nfamily = 'boosted'\n[[model]]\nfamily = 'ensemble'\n";
  write("s.toml", study);
  const Results straight = run("run s.toml --out straight");
  const auto interrupt = [&] {
    fs::remove_all("s-results");
    fs::create_directories("s-results/report.html");  // the very last step then fails
    EXPECT_THAT(refusal("run s.toml"), HasSubstr("cannot be written"));
    fs::remove("s-results/report.html");
  };
  interrupt();
  const Results resumed = run("run s.toml");
  EXPECT_THAT(said, HasSubstr("boosted: it was fitted before the study was interrupted"));
  for (const char* table : {"metrics", "models", "coefficients", "weights", "importance"})
    EXPECT_EQ(to_csv_text(resumed.at(table)), to_csv_text(straight.at(table)));
  interrupt();
  write("pbcseq/measurements.csv", read_file("pbcseq/measurements.csv") + "\n");
  run("run s.toml");
  EXPECT_THAT(said, Not(HasSubstr("interrupted")));
}

TEST_F(Run, NoOutputReplacesAnInput) {
  const std::string before = read_file("pbcseq/patients.csv");
  EXPECT_THAT(refusal("trajectories pbcseq --measure bili --window 5y --out ./pbcseq/"), HasSubstr("is an input"));
  write("cohort.csv", before);
  EXPECT_THAT(refusal("compare cohort.csv --models cox --terms age --out ."), HasSubstr("cohort.csv is an input"));
  EXPECT_EQ(read_file("pbcseq/patients.csv"), before);
  EXPECT_EQ(read_file("cohort.csv"), before);
}

TEST_F(Run, AnExternalCohortIsEvaluateOfTheWholeFit) {
  const Results results = run_cox("data = 'rotterdam'\nexternal = 'gbsg'", "size + nodes");
  run("fit cox rotterdam --terms 'size + nodes' -o m");
  EXPECT_THAT(numbers(results, "cohort", "count"), ElementsAre(2982, 686));
  expect_close(numbers(results, "metrics", "estimate"),
               numbers(run("evaluate m gbsg --horizons 3y --bootstrap 0"), "metrics", "estimate"));
  EXPECT_THAT(refusal("compare gbsg --models cox --terms nodes --external gbsg"), HasSubstr("has patients of"));
  const std::string all = read_file("gbsg/patients.csv");
  write("some.csv", all.substr(0, all.find('\n', all.size() / 20) + 1));
  EXPECT_THAT(refusal("compare gbsg --models cox --terms nodes --external some.csv"), HasSubstr("has patients of"));
}

TEST_F(Run, ASecondRunRemovesWhatOnlyTheFirstWrote) {
  const std::string top = "data = 'pbcseq'\nhorizons = '3y'\nterms = 'age'\nbootstrap = 0\n[[model]]\nfamily = 'cox'\n";
  write("s.toml", top + "[[model]]\nfamily = 'weibull'\n[[model]]\nfamily = 'logistic'\n");
  run("run s.toml");
  for (const char* own : {"notes.csv", "models/logistic.model"}) write(std::string("s-results/") + own, "mine");
  EXPECT_TRUE(fs::exists("s-results/ranking.csv"));
  write("s.toml", top);
  run("run s.toml");
  for (const char* file : {"ranking.csv", "models/weibull.model"})
    EXPECT_FALSE(fs::exists(fs::path("s-results") / file)) << file;
  for (const char* file : {"metrics.csv", "record.csv", "notes.csv", "models/cox.model", "models/logistic.model"})
    EXPECT_TRUE(fs::exists(fs::path("s-results") / file)) << file;
}

TEST_F(Run, ValidatesByDateAndBySite) {
  write_changed_example("c", [](Table& patients) {
    Table added("");
    for (std::size_t row = 0; row < patients.rows(); ++row)
      added.add_row(
          {{"index_date", format_date(static_cast<double>(row))}, {"late", row >= 200 ? 1 : 0}, {"site", row % 3}});
    patients.columns.insert(patients.columns.end(), added.columns.begin(), added.columns.end());
  });
  EXPECT_EQ(to_csv_text(run_cox("data = 'c'\ntest-from = 1970-07-20").at("metrics")),
            to_csv_text(run_cox("data = 'c'\ntest = 'late=1'").at("metrics")));
  EXPECT_EQ(to_csv_text(run_cox("data = 'c'\nsite-column = 'site'").at("metrics")),
            to_csv_text(run_cox("data = 'c'\nfold-column = 'site'\nby = 'site'").at("metrics")));
}

TEST_F(Run, TableOneAndTheCurvesHaveTheRightValues) {
  write("p.csv",
        "time,event,x,g,s\n1,1,1,a,a\n2,1,3,a,a\n3,0,2,b,a\n9,1,5,a,a\n9,0,4,b,a\n9,0,6,,a\n9,0,,b,a\n9,0,1,a,b\n2,1,7,"
        "b,b\n");
  const Results small =
      run("compare p.csv --models cox --terms 'x + is.na(g)' --penalty ridge --lambda 1 --test s=b --horizons 5 "
          "--bootstrap 0 --report r.html");
  EXPECT_THAT(to_csv_text(small.at("table_one")),
              HasSubstr("x,training,,6,0.8571428571428571,3.5,2.25,4.75\nx,training,(missing),1,"));
  EXPECT_THAT(to_csv_text(small.at("table_one")), HasSubstr("g,training,a,3,"));

  // A model of the true form, on a large cohort, is calibrated.
  run("simulate flat c --patients 20000 --covariates 3");
  const Results results =
      run("compare c --models cox --terms . --horizons 1y --bootstrap 0 --report r.html --thresholds 0.2");
  expect_close(numbers(results, "calibration_curves", "observed"), numbers(results, "calibration_curves", "predicted"),
               0.02);
  const std::string threshold = texts(results, "decision_curves", "threshold").at(3);
  expect_close(numbers(results, "decision_curves", "net_benefit").at(3),
               numbers(run("compare c --models cox --terms . --horizons 1y --bootstrap 0 --thresholds " + threshold),
                       "classification", "net_benefit")
                   .at(0));
}

/// Each example starts with the commands that run it.
TEST_F(Run, EveryPapersExampleRuns) {
  for (const char* file :
       {"landmark.toml", "royston-parmar.toml", "panels.toml", "trajectories.toml", "networks.toml"}) {
    const std::string text = read_file(file);
    constexpr std::string_view mark = "#   prognosa ";
    std::set<std::string> tables;
    for (const std::string_view line : split(text, '\n')) {
      if (!line.starts_with(mark)) continue;
      for (const Table& table : run(std::string(line.substr(mark.size()))).tables) {
        if (table.rows() > 0) tables.insert(table.name);
      }
    }
    EXPECT_THAT(tables, testing::IsSupersetOf({"ranking", "record"})) << file;
    EXPECT_FALSE(tables.contains("failures")) << file;
  }
}

}  // namespace
}  // namespace prognosa
