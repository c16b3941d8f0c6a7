#include "support/support.h"

namespace prognosa {
namespace {

using Ensemble = InFolder;

TEST_F(Ensemble, ItsRiskIsTheWeightedMeanOfItsMembers) {
  const std::string options = " pbcseq --terms 'age + log(bili) + albumin' --at 0,1y";
  const std::vector<double> weights =
      numbers(run("fit ensemble" + options + " --horizons 2y,5y --stack cox,landmark -o e"), "weights", "weight");
  run("fit cox" + options + " -o cox");
  run("fit landmark" + options + " -o landmark");
  const auto risks = [&](const std::string& model) {
    return numbers(run("predict " + model + " pbcseq --at 0,1y --horizons 2y,5y"), "predictions", "risk");
  };
  std::vector<double> mean = risks("cox");
  const std::vector<double> other = risks("landmark");
  for (std::size_t i = 0; i < mean.size(); ++i) mean[i] = weights[0] * mean[i] + weights[1] * other[i];
  EXPECT_GT(std::min(weights[0], weights[1]), 0);
  expect_close(risks("e"), mean, 1e-12);
  EXPECT_THAT(texts(run("predict e pbcseq --at 0 --horizons 1y"), "predictions", "note"),
              testing::Each(HasSubstr("only at")));
}

TEST_F(Ensemble, GivesTheWeightToTheModelThatKnows) {
  run("simulate flat c --patients 3000 --covariates 4");
  write(
      "s.toml",
      "data = 'c'\nhorizons = '1y'\nmetrics = 'ipa'\nbootstrap = 0\n[[model]]\nfamily = 'ensemble'\n"
      "[[model]]\nname = 'all'\nfamily = 'cox'\nterms = '.'\n[[model]]\nname = 'none'\nfamily = 'cox'\nterms = '1'\n");
  const Results results = run("run s.toml");
  EXPECT_THAT(texts(results, "weights", "member"), ElementsAre("all", "none"));
  EXPECT_GT(numbers(results, "weights", "weight").front(), 0.75);
}

TEST_F(Ensemble, AMemberThatFailsIsLeftOut) {
  const Results results = run("fit ensemble pbcseq --terms 'age + bili' --horizons 60 --stack cox,boosted");
  EXPECT_THAT(texts(results, "weights", "member"), ElementsAre("cox"));
  EXPECT_THAT(said, HasSubstr("boosted is not stacked: "));
  EXPECT_THAT(refusal("fit ensemble pbcseq --terms age --horizons 60 --stack boosted"), HasSubstr("no model to stack"));
  EXPECT_THAT(refusal("fit ensemble pbcseq --terms age --horizons 60 --stack ensemble"),
              HasSubstr("cannot hold itself"));
}

TEST_F(Ensemble, GoesWithoutAMinorMemberButNeverWithoutMostOfItself) {
  write(
      "s.toml",
      "data = 'pbcseq'\nat = '0,1y'\nhorizons = '5y'\nmetrics = 'ipa'\nbootstrap = 0\n[[model]]\nfamily = 'ensemble'\n"
      "[[model]]\nname = 'major'\nfamily = 'cox'\nterms = 'log(bili) + albumin + age'\n"
      "[[model]]\nname = 'minor'\nfamily = 'cox'\nterms = 'protime + edema'\n");
  run("run s.toml");
  EXPECT_THAT(refusal("trajectories pbcseq --model s-results/models/ensemble.model --window 5y"),
              HasSubstr("cannot be refitted"));
  write("new/patients.csv", "patient_id,age\nA,50\nB,50\n");
  write("new/measurements.csv", "patient_id,time,bili,albumin,protime,edema\nA,0,2,3,,0\nB,0,,3,11,0\n");
  const Results results = run("predict s-results/models/ensemble.model new");
  EXPECT_THAT(texts(results, "predictions", "note"), ElementsAre(HasSubstr("goes without minor"), HasSubstr("bili")));
  expect_close(numbers(results, "predictions", "risk"),
               numbers(run("predict s-results/models/major.model new --horizons 5y"), "predictions", "risk"));
}

}  // namespace
}  // namespace prognosa
