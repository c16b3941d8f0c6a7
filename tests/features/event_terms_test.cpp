#include "support/support.h"

namespace prognosa {
namespace {

class EventTerms : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("c/patients.csv", "patient_id,time,event,age\n1,2000,1,69\n2,2000,0,\n");
    write("c/events.csv",
          "patient_id,time,name\n1,-5,E11.9\n1,0,J9000\n1,0,J9045\n1,100,e1122\n1,400,I21.4\n1,400,J9355\n1,800,C50."
          "9\n1,900,C78.0\n"
          "2,10,K70.3\n2,20,K72.1\n2,30,I10\n2,30,chemo\n");
    write("map.csv", "Code;Group\nj90*;chemo\nJ9355;biologic\nJ9045;platinum\n");
  }

  std::vector<double> values(const std::string& term, const std::string& rest) {
    return numbers(run("snapshots c --terms '" + term + "' " + rest), "snapshots", term);
  }
};

TEST_F(EventTerms, APatternStandsForEachNameThatFitsIt) {
  const auto columns = [&](const std::string& terms) {
    std::vector<std::string> names = run("snapshots c --terms '" + terms + "'").at("snapshots").column_names();
    return std::vector(names.begin() + 4, names.end());
  };
  EXPECT_THAT(columns("count(j9*) - count(J9045)"), ElementsAre("count(J9000)", "count(J9355)"));
  EXPECT_THAT(columns("log1p(count(K*, 1y)) + ag*"),
              ElementsAre("log1p(count(K70.3,1y))", "log1p(count(K72.1,1y))", "age"));
  EXPECT_THAT(columns("since(`*5*.9`)"), ElementsAre("since(C50.9)"));
  EXPECT_THAT(refusal("snapshots c --terms 'count(zz*)'"), HasSubstr("no name fits 'zz*'"));
}

TEST_F(EventTerms, ACodeCountsInEveryGroupThatHoldsIt) {
  EXPECT_THAT(values("count(chemo)", "--code-map map.csv --at 1y"), ElementsAre(2, 1));
  EXPECT_THAT(values("count(platinum)", "--code-map map.csv --at 1y"), ElementsAre(1, 0));
  EXPECT_EQ(run("snapshots c --terms . --code-map map.csv").at("snapshots").columns.size(), 4 + 1 + 3);
  write("other.csv", "prefix,group\nZ,none\n");
  EXPECT_THAT(refusal("snapshots c --terms . --code-map other.csv"), HasSubstr("no code of other.csv"));
  write("other.csv", "code,group\nJ9000,\n");
  EXPECT_THAT(refusal("snapshots c --terms . --code-map other.csv"), HasSubstr("other.csv, row 2"));
}

TEST_F(EventTerms, CharlsonCountsOnlyTheSevereFormAndOnlyThePast) {
  const std::string options = "--code-map charlson-icd10 --at 0,15,400,800,900";
  EXPECT_THAT(values("charlson()", options), ElementsAre(1, 1, 3, 5, 9, 0, 1, 3, 3, 3));
  EXPECT_THAT(values("charlson(1y)", options), ElementsAre(1, 1, 3, 2, 6, 0, 1, 0, 0, 0));
  EXPECT_THAT(refusal("snapshots c --terms 'charlson()'"), HasSubstr("--code-map charlson-icd10"));
}

TEST_F(EventTerms, BinsTallyTheVisitsByTheValueAtEach) {
  const Results results =
      run("snapshots c --code-map charlson-icd10 --at 850 --terms 'current_age() + bins(current_age(), 70, 71) + "
          "bins(charlson(), 2)'");
  expect_close(numbers(results, "snapshots", "current_age()"), std::vector{69 + 850 / 365.25, missing});
  expect_close(numbers(results, "snapshots", "bins(current_age(),70,71)[1]"), std::vector{2.0, missing});
  expect_close(numbers(results, "snapshots", "bins(current_age(),70,71)[3]"), std::vector{1.0, missing});
  EXPECT_THAT(numbers(results, "snapshots", "bins(charlson(),2)[1]"), ElementsAre(2, 1));
  EXPECT_THAT(numbers(results, "snapshots", "bins(charlson(),2)[2]"), ElementsAre(2, 2));
}

TEST_F(EventTerms, AModelKeepsItsGroups) {
  run("simulate claims claims --patients 400");
  write("map.csv", "code,group\nae*,adverse\n");
  run("fit cox claims --code-map map.csv,charlson-icd10 --terms 'count(adverse) + charlson()' --at 1y -o m.model");
  write("new/patients.csv", "patient_id\n1\n2\n3\n");
  write("new/events.csv", "patient_id,time,name\n1,5,ae99\n1,5,N18.6\n2,5,adverse\n2,5,renal_disease\n");
  const std::vector<double> risks = numbers(run("predict m.model new --horizons 1y"), "predictions", "risk");
  EXPECT_EQ(risks[0], risks[1]);
  EXPECT_GT(risks[0], risks[2]);

  write("new/events.csv", "patient_id,time,name\n1,5,x1\n1,5,585.6\n");
  write("local.csv", "code,group\nx1,Adverse\n");
  const std::string elsewhere = "predict m.model new --horizons 1y --code-map local.csv,charlson-icd9";
  EXPECT_THAT(numbers(run(elsewhere), "predictions", "risk"), ElementsAre(risks[0], risks[2], risks[2]));
  EXPECT_THAT(numbers(run(elsewhere + " --where patient_id=2"), "predictions", "risk"), ElementsAre(risks[2]));
  EXPECT_THAT(said, Not(HasSubstr("nobody")));
}

TEST_F(EventTerms, NoRowOfAMapQuietlyCountsNothing) {
  for (const std::string code : {"J9000-J9999", "\"I50.9, I50.1\"", "C34.x", "E11%"}) {
    write("other.csv", "code,group\nJ9000,a\n" + code + ",b\n");
    EXPECT_THAT(refusal("snapshots c --terms . --code-map other.csv"), HasSubstr("other.csv, row 3")) << code;
  }
  write("other.csv", "code,group\nI10,Heart failure\nJ9000,a.\nJ9045,A\n0002-1433-80,insulin\n");
  EXPECT_THAT(values("count(a)", "--code-map other.csv,charlson-icd9 --at 50"), ElementsAre(2, 0));
  EXPECT_THAT(said, HasSubstr("a code for insulin."));
  EXPECT_THAT(values("charlson()", "--code-map other.csv --at 50"), ElementsAre(0, 1));
}

}  // namespace
}  // namespace prognosa
