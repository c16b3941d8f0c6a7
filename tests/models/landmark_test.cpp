#include <nlohmann/json.hpp>

#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

using Landmark = InFolder;

TEST_F(Landmark, MatchesRInEachPeriodAndBetweenLandmarks) {
  const Results fit =
      run("fit landmark pbcseq --terms 'age + varying(log(bili))' --at 0:6y:1y --periods 2y --window 5y -o m.model");
  expect_reference(fit.at("coefficients"), "landmark_constant");
  expect_reference(fit.at("effects"), "landmark_effects");
  expect_reference(fit.at("tests"), "landmark_tests");
  expect_reference(run("predict m.model pbcseq --horizons 3y --at 500").at("predictions"), "landmark_risks", 1);
  const Json joint = Json::parse(read_file("m.model"))["model"]["variance"];
  const std::size_t later = joint.size() / 2;
  expect_close(std::vector<double>{joint[0][0], joint[0][later], joint[later][0], joint[later][later]},
               reference("landmark_age_covariance")["covariance"].get<std::vector<double>>(), 1e-9);
}

TEST_F(Landmark, VisitsThatFallOnAGridGiveTheGridsModel) {
  run("simulate lung c --patients 300");
  std::string visits = "patient_id,time,x\n";
  for (int patient = 1; patient <= 300; ++patient) {
    for (int day = 0; day <= 300; day += 50)
      visits += fmt::format("{0},{1},{2}\n{0},{3},{2}\n", patient, day, (patient * day + patient) % 17, day + 9);
  }
  write("c/measurements.csv", visits);
  const std::string fit = "fit landmark c --terms 'age + varying(x)' --periods 2m --at ";
  const Results grid = run(fit + "0:300:50");
  const Results irregular = run(fit + "visits --stratum-width 50 --until 300.000001");
  EXPECT_EQ(numbers(irregular, "summary", "snapshots"), numbers(grid, "summary", "snapshots"));
  for (const char* column : {"estimate", "se"})
    expect_close(numbers(irregular, "effects", column), numbers(grid, "effects", column), 1e-6);
}

TEST_F(Landmark, AutomaticPeriodsHaveTenDeathsACoefficient) {
  const std::string fit = "fit landmark pbcseq --at 0:5y:1y --terms 'age + log(bili) + albumin + edema";
  const Results results = run(fit + "'");
  EXPECT_GT(results.at("periods").rows(), 1);
  EXPECT_THAT(numbers(results, "periods", "patients_died"), testing::Each(testing::Ge(40)));
  EXPECT_EQ(numbers(run(fit + " + I(2 * age) + I(3 * age)'"), "periods", "period"),
            numbers(results, "periods", "period"));
}

TEST_F(Landmark, PicksAGridAndSaysWhich) {
  run("fit landmark pbcseq --terms 'age + bili'");
  EXPECT_THAT(said, HasSubstr("the landmarks are 0:7y:6m"));
}

TEST_F(Landmark, RisksAreAboveZeroAndNeverFall) {
  run("fit landmark pbcseq --terms 'age + log(bili)' --at 0:5y:1y -o m.model");
  const Results results = run("predict m.model pbcseq --horizons 1,2,1m,3m,6m,1y,2y,4y --at 0,100,200,300");
  const std::vector<double>& risks = numbers(results, "predictions", "risk");
  std::size_t checked = 0;
  for (std::size_t row = 0; row < risks.size(); row += 8) {
    if (is_missing(risks[row])) continue;
    EXPECT_GT(risks[row], 0);
    EXPECT_TRUE(std::ranges::is_sorted(std::span(risks).subspan(row, 8)));
    expect_close(std::log1p(-risks[row + 1]) / std::log1p(-risks[row]), 2);  // the first step, spread evenly
    ++checked;
  }
  EXPECT_GT(checked, 1000);
}

TEST_F(Landmark, GivesNoRiskOutsideItsTimes) {
  run("fit landmark pbcseq --terms 'age + log(bili)' --at 1y:3y:1y --window 2y -o m.model");
  const Results results = run("predict m.model pbcseq --where patient_id=2 --horizons 2y,3y --at 6m,4y,1462");
  EXPECT_THAT(texts(results, "predictions", "note"),
              ElementsAre(HasSubstr("before"), HasSubstr("before"), "", HasSubstr("past the window"),
                          HasSubstr("last landmark"), HasSubstr("last landmark")));
  EXPECT_EQ(std::ranges::count_if(numbers(results, "predictions", "risk"), is_missing), 5);
}

TEST_F(Landmark, LandmarksThatNobodyReachesChangeNothing) {
  const std::string fit = "fit landmark pbcseq --terms 'varying(albumin)' -o m.model --at 0:3y:1y";
  const Results reached = run(fit);
  EXPECT_EQ(numbers(run(fit + ",30y"), "effects", "estimate"), numbers(reached, "effects", "estimate"));
  EXPECT_THAT(said, HasSubstr("nobody is followed past 30y"));
  EXPECT_THAT(numbers(run("predict m.model pbcseq --horizons 1y --at 6y"), "predictions", "risk"),
              testing::Each(testing::IsNan()));
}

TEST_F(Landmark, RefusesWhatCannotBeFitted) {
  const std::string fit = "fit landmark pbcseq --terms 'age + varying(bili)' ";
  EXPECT_THAT(refusal(fit + "--at 1y"), HasSubstr("varying(bili) needs"));
  EXPECT_THAT(refusal(fit + "--at 0:4y:1y --periods 1"), HasSubstr("0 patients die in the period 0 to 1d"));
  EXPECT_THAT(refusal(fit + "--at 0:4y:1y --periods 2y --window 1y"), HasSubstr("--window"));
  EXPECT_THAT(refusal(fit + "--at last"), HasSubstr("for predict alone"));
}

}  // namespace
}  // namespace prognosa
