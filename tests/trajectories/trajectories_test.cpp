#include <nlohmann/json.hpp>

#include "support/support.h"

namespace prognosa {
namespace {

class Trajectory : public InFolder {
 protected:
  const std::string bili = "trajectories pbcseq --measure bili --window 4y --transform log";
};

TEST_F(Trajectory, MatchesPlainPaceAndMclust) {
  const Results results = run(bili + " --patient-curves");
  expect_reference(results.at("summary"), "pace_summary");
  expect_reference(results.at("components"), "pace_components");
  expect_reference(results.at("curves"), "pace_curves");
  expect_reference(results.at("patients"), "pace_patients");
  expect_reference(results.at("patients"), "pace_memberships", 0,
                   1e-3);  // EM stops on the likelihood, which is flat there
  expect_reference(results.at("patient_curves"), "pace_band");
  expect_reference(run("trajectories pbcseq --measure bili --window 4y").at("summary"), "pace_untransformed", 0, 1e-4);
}

TEST_F(Trajectory, OddsRatiosMatchGlm) {
  const Results results = run(bili + R"( --outcomes 'placebo = trt == "placebo"' --adjust 'age + sex')");
  expect_reference(results.at("outcomes"), "pace_outcomes");
  expect_reference(results.at("membership"), "pace_membership");
  expect_reference(results.at("rates"), "pace_rates");
}

TEST_F(Trajectory, ARareLevelCostsOnlyItsOwnOddsRatio) {
  write_changed_example("c", [](Table& patients) {
    Column& sex = *patients.find("sex");
    sex.levels.emplace_back("other");
    sex.codes[0] = 2;
  });
  const Results results = run("trajectories c --measure bili --window 4y --transform log --adjust sex");
  EXPECT_GT(numbers(results, "membership", "odds_ratio")[0], 0);
  EXPECT_TRUE(is_missing(numbers(results, "membership", "odds_ratio")[1]));
}

TEST_F(Trajectory, AColumnOfRecordNumbersReachesNoModelOrReport) {
  write_changed_example("c", [](Table& patients) {
    Column numbers = as_factor(patients.columns[0]);
    numbers.name = "mrn";
    for (std::string& number : numbers.levels) number.insert(0, "MRN");
    patients.columns.push_back(numbers);
  });
  for (const char* command : {"trajectories c --measure bili --window 4y --adjust mrn",
                              "fit boosted c --terms mrn --horizons 5y", "fit cox c --terms mrn --penalty ridge"})
    EXPECT_THAT(refusal(command), HasSubstr("names them"));
}

TEST_F(Trajectory, WorseLowTurnsTheLabelsRound) {
  const Results high = run(bili);
  const Results low = run(bili + " --worse low");
  EXPECT_GT(numbers(high, "clusters", "mean_value")[1], numbers(high, "clusters", "mean_value")[0]);
  EXPECT_EQ(numbers(low, "clusters", "patients")[0], numbers(high, "clusters", "patients")[1]);
  EXPECT_THAT(texts(low, "summary", "worse"), ElementsAre("low"));
}

TEST_F(Trajectory, ASavedModelPlacesPatientsAsTheFitDid) {
  const Results fitted = run(bili + " -o t.json");
  const Results projected = run("trajectories pbcseq --using t.json");
  for (const char* column : {"fpc1", "fpc2", "probability"})
    expect_close(numbers(projected, "patients", column), numbers(fitted, "patients", column), 1e-12);
  const Results men = run("trajectories pbcseq --using t.json --where sex=male");
  EXPECT_THAT(numbers(men, "patients", "fpc1"), testing::IsSubsetOf(numbers(projected, "patients", "fpc1")));

  const Results living = run("trajectories pbcseq --using t.json --align last --status living");
  EXPECT_THAT(said, HasSubstr("no prognosis"));
  EXPECT_EQ(numbers(living, "flow", "patients")[1], 312 - numbers(fitted, "flow", "patients")[1]);
  EXPECT_THAT(refusal("trajectories pbcseq --using t.json --window 2y"), HasSubstr("--window 2y"));
  EXPECT_THAT(refusal("predict t.json pbcseq"), HasSubstr("is not a model"));
}

TEST_F(Trajectory, HeldOutPatientsHaveNoPartInTheFit) {
  const Results split = run(bili + " --test-fraction 0.25");
  const std::vector<std::string> ids = texts(split, "patients", "patient_id");
  const std::vector<std::string> sets = texts(split, "patients", "set");
  write_changed_example("marked", [&](Table& patients) {
    Column marks = number_column("fitted", std::vector<double>(patients.rows()));
    for (std::size_t i = 0; i < ids.size(); ++i) marks.numbers.at(std::stoul(ids[i]) - 1) = sets[i] == "fitted" ? 1 : 0;
    patients.columns.push_back(marks);
  });
  const Results alone = run("trajectories marked --measure bili --window 4y --transform log --where fitted=1");
  expect_close(numbers(split, "curves", "value"), numbers(alone, "curves", "value"), 1e-12);
}

TEST_F(Trajectory, AnyDamagedPartOfASavedModelIsReadOrRefused) {
  run(bili + " -o t.json");
  for_random_cases(150, [&](Random& random) {
    write("damaged.json", damaged(Json::parse(read_file("t.json")), random).dump());
    EXPECT_NO_THROW(refusal("trajectories pbcseq --using damaged.json"));
  });
}

TEST_F(Trajectory, RulesAreCountedInTheFlow) {
  std::string patients = "patient_id,time,event,age\n";
  std::string visits = "patient_id,time,name,value\n";
  Random random(1, Stream::simulation, 0);
  for (int p = 0; p < 60; ++p) {
    patients += fmt::format("{},500,{},{}\n", p, p < 5 ? 0 : 1, p < 8 ? 17 : 60);
    const double level = uniform(random, 0.1, 0.8);
    const auto visit = [&](double day) {
      visits += fmt::format("{},{},risk,{}\n", p, day, level + uniform(random, 0, 0.1));
    };
    visit(500);
    if (p >= 10) visit(135);
    visit(p < 14 ? 319 : 320);
    if (p >= 14) visit(400 + p);
    if (p >= 14) visit(400.5 + p);
  }
  write("c/patients.csv", patients);
  write("c/measurements.csv", visits);
  const Results results = run("trajectories c --measure risk --include 'age >= 18' --min-year-visits 3 --clusters 1");
  EXPECT_THAT(numbers(results, "flow", "patients"), ElementsAre(60, 55, 52, 50, 46));
  EXPECT_THAT(numbers(results, "patients", "visits"), testing::Each(3));
}

TEST_F(Trajectory, AReportDrawsPatientsOnlyOnRequest) {
  run(bili + " --patient-curves --report plain.html");
  run(bili + " --draw-patients 5 --report drawn.html");
  EXPECT_THAT(read_file("plain.html"), Not(testing::ContainsRegex("\"(drawn_visits|patient_curves|patient_id)\":")));
  EXPECT_THAT(read_file("drawn.html"),
              testing::AllOf(HasSubstr("\"drawn_visits\":"), Not(HasSubstr("lists no patient"))));
}

TEST_F(Trajectory, WhatCannotBeDoneIsRefusedByName) {
  EXPECT_THAT(refusal("trajectories pbcseq"), HasSubstr("--measure"));
  EXPECT_THAT(refusal("trajectories pbcseq --measure bilirubin"), HasSubstr("bilirubin"));
  EXPECT_THAT(refusal("trajectories pbcseq --measure bili --window 4y --transform logit"),
              HasSubstr("measurements.csv, row 2"));
  EXPECT_THAT(refusal(bili + " --where sex=male --include 'age > 60'"), HasSubstr("need 20 patients"));
  EXPECT_THAT(refusal(bili + " --outcomes trt"), HasSubstr("column trt"));
  EXPECT_THAT(refusal(bili + " --include 'age + 1'"), HasSubstr("not true or false"));
  EXPECT_THAT(refusal(bili + " --status living"), HasSubstr("--align last"));
}

}  // namespace
}  // namespace prognosa
