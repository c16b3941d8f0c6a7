#include "support/support.h"

namespace prognosa {
namespace {

class CohortTables : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("c/patients.csv", "patient_id,time,event,sex\nA,30,dead,Male\nB,0,Alive,male\nC,50,yes,male\nD,,0,female\n");
  }
};

TEST_F(CohortTables, LongAndWideFormsAreOneTable) {
  write("c/measurements.csv", "patient_id,time,name,value\nC,5,Hb,7\nA,2,hb,<5\nA,2,na,140\nA,9,hb,haemolysed\n");
  const std::string command = "snapshots c --terms 'hb + na' --at 10";
  const Results from_long = run(command);
  write("c/measurements.csv", "PATIENT_ID,Time,na,hb\nA,2,140,5\nC,5,,7\n");
  for (const Results& results : {from_long, run(command)}) {
    EXPECT_THAT(texts(results, "snapshots", "hb"), ElementsAre("5", "7"));
    EXPECT_THAT(texts(results, "snapshots", "na"), ElementsAre("140", ""));
  }
}

TEST_F(CohortTables, OutcomesAndLevelsAreTidied) {
  const Results results = run("snapshots c --terms sex");
  EXPECT_THAT(numbers(results, "snapshots", "time"), ElementsAre(30, 0.5, 50));
  EXPECT_THAT(numbers(results, "snapshots", "event"), ElementsAre(1, 0, 1));
  EXPECT_THAT(texts(results, "snapshots", "sex"), ElementsAre("male", "male", "male"));
}

TEST_F(CohortTables, TextIsReadHoweverItWasTyped) {
  write("p.csv", "time;event;x;site\n1;1;1,5;Köln\n2;1;−２;Ko\u0308ln\n3;1;3;ＫÖＬＮ.\n4;1;4;Köln\n");
  const Results results = run("snapshots p.csv --terms 'x + site'");
  EXPECT_THAT(numbers(results, "snapshots", "x"), ElementsAre(1.5, -2, 3, 4));
  EXPECT_THAT(texts(results, "snapshots", "site"), testing::Each("Köln"));
  write("p.csv", "time;event;x\n1.200;1;1,5\n10²;1;2\n");
  EXPECT_THAT(texts(run("check p.csv"), "problems", "message"),
              ElementsAre(HasSubstr("'1.200' could be read in more than one way"), HasSubstr("not a number")));
}

TEST_F(CohortTables, CheckGivesEachFaultItsRow) {
  write("c/events.csv", "patient_id,time,name\nA,1,fall\nA,31,fall\nZ,1,fall\nA,1,fall\nC,,fall\nC,3,fall\n");
  const Results results = run("check c");
  EXPECT_THAT(texts(results, "problems", "row"), testing::UnorderedElementsAre("2", "5", "3", "4", "5", "6"));
  EXPECT_THAT(texts(results, "problems", "severity"), testing::Each("warning"));
  EXPECT_THAT(numbers(results, "summary", "events"), ElementsAre(2));
  EXPECT_EQ(results.refusal, "");
}

TEST_F(CohortTables, CheckListsEveryError) {
  write("bad.csv", "patient_id,time,event\nA,-1,1\nA,5,1\nB,soon,2\n,4,0\n");
  const Results results = run("check bad.csv");
  EXPECT_THAT(texts(results, "problems", "row"), testing::UnorderedElementsAre("2", "3", "4", "4", "5"));
  EXPECT_THAT(results.refusal, HasSubstr("5 errors"));
}

TEST_F(CohortTables, FilteredPatientsAreNotUnknown) {
  write("c/events.csv", "patient_id,time,name\nA,1,fall\nA,2,fall\nC,3,fall\n");
  EXPECT_THAT(numbers(run("snapshots c --terms count(fall) --where patient_id=C --at 5"), "snapshots", "count(fall)"),
              ElementsAre(1));
  EXPECT_THAT(said, Not(HasSubstr("events.csv")));
}

TEST_F(CohortTables, RefusalsNameThePlaceAndRemedy) {
  write("coded.csv", "time,vital\n5,1\n6,2\n");
  EXPECT_THAT(refusal("snapshots coded.csv --terms 1"), HasSubstr("--event-column"));
  EXPECT_THAT(refusal("snapshots coded.csv --terms 1 --event-column vital"),
              HasSubstr("coded.csv, row 3, column vital"));
  EXPECT_THAT(numbers(run("snapshots coded.csv --terms 1 --event-column vital --death-value 2"), "snapshots", "event"),
              ElementsAre(0, 1));
  EXPECT_THAT(refusal("snapshots c --terms sex --where sex=mael"), HasSubstr("Did you mean 'male'?"));
  write("c/measurements.csv", "patient_id,time,name,value,unit\nA,0,igg,7,g/dL\nC,0,igg,70,g/L\n");
  EXPECT_THAT(refusal("snapshots c --terms igg"), HasSubstr("several units: g/L, g/dL"));
  write("c/events.csv", "patient_id,time,name\na,1,fall\nb,2,fall\nC,3,fall\n");
  EXPECT_THAT(refusal("snapshots c --terms sex"), HasSubstr("2 of the 3 rows of events"));
}

}  // namespace
}  // namespace prognosa
