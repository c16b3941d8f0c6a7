#include <cmath>
#include <numbers>

#include "prognosa/base/text.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Published : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("new/patients.csv", "patient_id,age,sex\nA,70,male\nB,50,F\nC,700,male\n");
    write("new/measurements.csv",
          "patient_id,time,name,value,unit\nA,0,albumin,3,g/dL\nA,9,albumin,2,g/dL\nB,0,albumin,3,g/"
          "dL\nC,0,albumin,3,g/dL\n");
    write("new/events.csv", "patient_id,time,name\nA,-3,stay\nA,-99,stay\n");
  }

  std::string logistic = R"toml(kind = "logistic"
terms = "age + sex + log(albumin) + count(stay, 1m)"
horizons = ["1m", "6m"]
intercept = [-2, -1]
updates = true
[coefficients]
age = 0.02
"sex=male" = 0.3
"log(albumin)" = -1
"count(stay, 1m)" = 0.5
[centres]
age = 60
[levels]
sex = ["female", "male"]
[units]
albumin = "g/dL"
[ranges]
age = [30, 90]
[[example]]
inputs = { age = 60, sex = "female", albumin = [[-9, 4], [0, 1]], stay = [-40, -2, -1] }
horizon = "6m"
risk = 0.500
)toml";

  std::string refusal_after(const std::string& from, const std::string& to) {
    write("m.toml", std::string(logistic).replace(logistic.find(from), from.size(), to));
    return refusal("predict m.toml new --horizons 1m");
  }
};

TEST_F(Published, ALogisticEquationByHand) {
  write("m.toml", logistic);
  const Results results = run("predict m.toml new --horizons 1m,2m");
  expect_close(numbers(results, "predictions", "risk")[0], 1 / (1 + std::exp(2 - 0.2 - 0.3 + std::numbers::ln2 - 0.5)));
  EXPECT_THAT(texts(results, "predictions", "note"),
              ElementsAre("", HasSubstr("only at 1m,6m"), HasSubstr("never saw"), HasSubstr("never saw"),
                          HasSubstr("far outside"), HasSubstr("far outside")));
  EXPECT_THAT(refusal("predict m.toml new --quantiles 0.5"), HasSubstr("whole survival curves"));
}

TEST_F(Published, MistakesInTypingAreRefusedByLine) {
  EXPECT_THAT(refusal_after("= 0.5\n", "= 0.505\n"), HasSubstr("line 22: the worked example does not reproduce"));
  EXPECT_THAT(refusal_after("\"sex=male\"", "\"sex=mael\""), HasSubstr("Did you mean 'sex=male'?"));
  EXPECT_THAT(refusal_after("age = 0.02\n", ""), HasSubstr("'age' is needed"));
  EXPECT_THAT(refusal_after("[-2, -1]", "[-1, -2]"), HasSubstr("falls"));
  EXPECT_THAT(refusal_after("[centres]", "[centers]"), HasSubstr("Did you mean 'centres'?"));
  EXPECT_THAT(refusal_after("g/dL", "mmol/L"), HasSubstr("the model takes it in mmol/L"));
}

TEST_F(Published, PointsGiveAScoreAndOnlyDiscrimination) {
  write("points.toml",
        "kind = 'points'\nterms = 'I(age > 60) + I(bili > 2)'\n[coefficients]\n'I(age>60)' = 1\n'I(bili>2)' = 3\n"
        "[[example]]\ninputs = {age = 61, bili = 5}\nscore = 4\n");
  const Results predicted = run("predict points.toml pbcseq --where patient_id=1 --horizons 1y");
  EXPECT_THAT(numbers(predicted, "predictions", "score"), ElementsAre(3));
  EXPECT_THAT(numbers(predicted, "predictions", "risk"), ElementsAre(testing::IsNan()));
  EXPECT_THAT(texts(run("evaluate points.toml pbcseq --horizons 5y"), "metrics", "metric"),
              ElementsAre("auc", "c_harrell", "c_uno"));
}

TEST_F(Published, AFittedSplineModelCanBeTypedIn) {
  const Results fit = run("fit royston-parmar pbcseq --terms 'varying(log(bili))' --scale odds --knots 2 -o m.model");
  const std::vector<double>& b = numbers(fit, "coefficients", "estimate");
  write("m.toml",
        fmt::format(
            "kind = 'royston-parmar'\nterms = 'varying(log(bili))'\nscale = 'odds'\nlog-knots = [{}]\ngamma = [{}]\n"
            "[coefficients]\n'log(bili)' = {}\n'log(bili):log(time)' = {}\n",
            join(texts(fit, "spline", "log_knot"), ","), join(texts(fit, "spline", "estimate"), ","), b[0], b[1]));
  const std::string rest = " pbcseq --horizons 1y,5y --at 0,1y";
  expect_close(numbers(run("predict m.toml" + rest), "predictions", "risk"),
               numbers(run("predict m.model" + rest), "predictions", "risk"));
}

// The figures are those of the authors' own code, to the decimals that it prints.
TEST_F(Published, TheRotterdamModelValidatesAsMcLernonFoundAndRecordsIt) {
  run("fit cox rotterdam --window 5y --terms 'size + cut(nodes, c(-1, 0, 3, Inf)) + I(grade == 3)' -o fitted.model");
  for (const std::string file : {"fitted.model", "rotterdam-published.toml"}) {
    const std::string command =
        "evaluate " + file + " gbsg --horizons 5y --metrics c_harrell,c_uno,auc,brier,ipa,oe_ratio,ici --bootstrap 50";
    const std::vector<double> estimates = numbers(run(command + " --record"), "metrics", "estimate");
    expect_close(std::span(estimates).first(5), std::vector{0.65, 0.64, 0.69, 0.22, 0.10}, 0.005);
    expect_close(std::span(estimates).last(2), std::vector{1.044, 0.027}, 0.001);
    const Results described = run("describe " + file);
    EXPECT_EQ(numbers(described, "validations", "estimate"), estimates);
    EXPECT_THAT(texts(described, "validations", "cohort"), testing::Each("gbsg"));
    EXPECT_EQ(numbers(run(command), "metrics", "estimate"), estimates);
  }
}

}  // namespace
}  // namespace prognosa
