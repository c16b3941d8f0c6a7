#include "support/support.h"

namespace prognosa {
namespace {

class Predict : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    run("fit landmark pbcseq --terms 'age + sex + log(albumin)' --at 0:4y:1y -o m.model");
    write("new/patients.csv",
          "patient_id,sex,age\nok,FEMALE,50\nedge,male,85\nunit,male,50\nlevel,other,50\nnone,male,50\nzero,male,50\n");
    write("new/measurements.csv",
          "patient_id,time,albumin\nok,0,4\nok,90,3\nedge,0,3\nunit,0,35\nlevel,0,3\nzero,0,0\n");
  }
};

TEST_F(Predict, LeavesNobodyOutAndSaysWhyThereIsNoRisk) {
  const Results results = run("predict m.model new --horizons 1y");
  EXPECT_THAT(numbers(results, "predictions", "at"), ElementsAre(90, 0, 0, 0, 0, 0));
  EXPECT_THAT(texts(results, "predictions", "note"),
              ElementsAre("", HasSubstr("age is outside"), HasSubstr("check its unit"), HasSubstr("never saw"),
                          HasSubstr("is missing"), HasSubstr("undefined")));
  using testing::Gt;
  using testing::IsNan;
  EXPECT_THAT(numbers(results, "predictions", "risk"), ElementsAre(Gt(0), Gt(0), IsNan(), IsNan(), IsNan(), IsNan()));
}

TEST_F(Predict, UnseenTextIsNotTakenForFalse) {
  run("fit cox pbcseq --terms \"age + I(sex == 'male')\" -o compared.model");
  EXPECT_THAT(texts(run("predict compared.model new --horizons 1y"), "predictions", "note")[3], HasSubstr("never saw"));
}

TEST_F(Predict, ARiskIsTheSameInAnyBatch) {
  const std::string predict = "predict m.model pbcseq --horizons 1y --at 400";
  EXPECT_EQ(numbers(run(predict + " --where patient_id=7"), "predictions", "risk")[0],
            numbers(run(predict), "predictions", "risk")[6]);
}

TEST_F(Predict, AbsentDataIsNeverGoodNews) {
  write("pbcseq/events.csv", "patient_id,time,name\n1,0,stay\n2,0,stay\n3,0,stay\n5,0,stay\n");
  run("fit cox pbcseq --terms 'age + count(stay)' -o events.model");
  EXPECT_THAT(refusal("predict events.model new --horizons 1y"), HasSubstr("from the events table"));
  write("new/events.csv", "patient_id,time,name\n");
  EXPECT_THAT(texts(run("predict events.model new --horizons 1y"), "predictions", "note")[0],
              HasSubstr("nobody in the cohort"));
  write("new/patients.csv", "patient_id,sex\nok,male\nedge,male\nunit,male\nlevel,male\nzero,male\n");
  EXPECT_THAT(refusal("predict m.model new --horizons 1y"), HasSubstr("no column 'age'"));
}

}  // namespace
}  // namespace prognosa
