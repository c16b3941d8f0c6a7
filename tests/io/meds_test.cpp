#include "support/support.h"

namespace prognosa {
namespace {

class Meds : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    const std::string header = "subject_id,time,code,numeric_value,text_value\n";
    write("meds/data/train/0.csv",
          header +
              "1,,GENDER//F,,\n1,,HEIGHT,160,\n1,,RISK//a,,\n1,,RISK//b,,\n1,1960-01-01,MEDS_BIRTH,,\n"
              "1,2020-01-01 23:00:00,LAB//50862//g/dL,3,\n1,2020-01-01 23:30:00,LAB//50862//g/dL,3,\n"
              "1,2020-01-01 23:40:00,LAB//9//g/L,45,\n1,2020-01-03 "
              "01:00:00,ADMISSION//urgent,,\n1,2020-01-21,MEDS_DEATH//cancer,,\n");
    write("meds/data/other/1.csv",
          header + "2,,GENDER//M,,\n2,2021-01-01,LAB//50862//UNK,99,\n2,2021-01-11,VISIT,,\n3,,GENDER//M,,\n");
    write("meds/metadata/codes.csv", "code,parent_codes\nLAB//9//g/L,\"['LOINC/1751-7']\"\n");
    write("meds/metadata/subject_splits.csv", "subject_id,split\n1,train\n2,held_out\n9,train\n");
  }
};

TEST_F(Meds, StaticRowsAreCovariatesAndDatedOnesRecords) {
  const Results results =
      run("snapshots meds --terms 'age + gender + height + `RISK//b` + split + albumin + count(visit)'");
  const auto cells = [&](const char* column) { return texts(results, "snapshots", column); };
  EXPECT_THAT(cells("patient_id"), ElementsAre("2", "1"));
  EXPECT_THAT(cells("time"), ElementsAre("10", "20"));
  EXPECT_THAT(cells("event"), ElementsAre("0", "1"));
  EXPECT_THAT(cells("age"), ElementsAre("", "60"));
  EXPECT_THAT(cells("gender"), ElementsAre("M", "F"));
  EXPECT_THAT(cells("height"), ElementsAre("", "160"));
  EXPECT_THAT(cells("RISK//b"), ElementsAre("0", "1"));
  EXPECT_THAT(cells("split"), ElementsAre("held_out", "train"));
  EXPECT_THAT(cells("albumin"), ElementsAre("", "3.5"));
  EXPECT_THAT(said, HasSubstr("'with a dated record' leaves out 1 patient"));
}

TEST_F(Meds, TheIndexDateMayBeTheFirstOfSomeCodes) {
  EXPECT_THAT(numbers(run("snapshots meds --terms 1 --index-event ADMISSION*"), "snapshots", "time"), ElementsAre(18));
  EXPECT_THAT(numbers(run("check meds --index-event ADMISSION*"), "flow", "patients"), ElementsAre(3, 1));
}

}  // namespace
}  // namespace prognosa
