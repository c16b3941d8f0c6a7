#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

class MappedExport : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("export/people.csv",
          "Oncology extract\nMRN;Diagnosed;Died;Last seen;Age;Surname\n"
          "007;31.01.2020;10.02.2020;01.02.2020;70;Abel\n7;31.01.2020;;01.03.2020;17;Baker\n"
          "8;31.01.2019;;01.03.2020;60;Cole\n9;31.01.2020;;01.03.2020;;Dale\n10;31.01.2020;;01.03.2020;50;Eden\n");
    write("export/labs.csv",
          "MRN,Collected,Test,Result,Units\n007,01/30/2020,ALB,30,g/L\n007,01/31/2020,GLU,5,mmol/L\n"
          "10,01/31/2020,GLU,100,mg/dL\n10,01/31/2020,Serum albumin,40,g/L\n");
    write("export/bedside.csv", "MRN,Day,Result,Units\n007,2020-01-30,4,g/dL\n");
    write("export/stays.csv", "MRN,In\n007,2020-01-01\n");
    write("study.toml", std::string(study));
  }

  static constexpr std::string_view study = R"(data = "export"
[mapping.patients]
file = "people.csv"
columns = { patient_id = "MRN", index_date = "Diagnosed", death_date = "Died", last_date = "Last seen" }
leave_out = "surname"
[[mapping.measurements]]
file = "labs.csv"
columns = { patient_id = "MRN", date = "Collected", name = "Test", value = "Result", unit = "Units" }
[[mapping.measurements]]
file = "bedside.csv"
name = "albumin"
columns = { patient_id = "MRN", date = "Day", value = "Result", unit = "Units" }
[mapping.events]
file = "stays.csv"
name = "admission"
columns = { patient_id = "MRN", date = "In" }
[mapping.names]
albumin = ["alb", "Serum albumin"]
glucose = "GLU"
[[mapping.units]]
name = "glucose"
from = "mmol/L"
to = "mg/dL"
times = 18
[[mapping.eligibility]]
name = "adults"
rule = "age >= 18"
[[mapping.eligibility]]
from = 2020-01-01
)";

  std::string refusal_with(std::string_view old_text, std::string_view new_text) {
    write("study.toml", std::string(study).replace(study.find(old_text), old_text.size(), new_text));
    return refusal("km study.toml");
  }
};

TEST_F(MappedExport, GivesTheCohortThatCleanFilesWould) {
  for (const char* data : {"study.toml", "export --mapping study.toml"}) {
    const Results results = run(fmt::format("snapshots {} --terms .", data));
    EXPECT_EQ(to_csv_text(results.at("snapshots")),
              "patient_id,at,time,event,Age,albumin,glucose,count(admission)\n007,0,10,1,70,35,90,1\n10,0,30,0,50,40,"
              "100,0\n");
    EXPECT_THAT(said, HasSubstr("'adults' leaves out 2 patients, 1 of them for want of a value"));
  }
  EXPECT_EQ(to_csv_text(run("check study.toml").at("flow")),
            "rule,patients,left_out\nin the cohort,5,\nadults,3,2\nindex date from 2020-01-01,2,1\n");
}

TEST_F(MappedExport, MistakesAreNamed) {
  EXPECT_THAT(refusal_with("leave_out", "leav_out"),
              HasSubstr("line 5: 'leav_out' is not a key here. Did you mean 'leave-out'?"));
  EXPECT_THAT(refusal_with("\"Died\"", "\"Dead\""), HasSubstr("people.csv: there is no column 'Dead'"));
  EXPECT_THAT(refusal_with("stays.csv", "stay.csv"), HasSubstr("stay.csv does not exist"));
  EXPECT_THAT(refusal_with("times = 18", ""), HasSubstr("a unit needs"));
  EXPECT_THAT(refusal_with("\"GLU\"", "\"ALB\""), HasSubstr("would be both"));
  EXPECT_THAT(refusal_with("age >= 18", "age"), HasSubstr("not true or false"));
  EXPECT_THAT(refusal_with("age >= 18", "time > 30"), HasSubstr("is the outcome"));
  EXPECT_THAT(refusal_with("age >= 18", "age > 99"), HasSubstr("nobody meets it"));
  refusal_with("\"GLU\"", "\"GLUC\"");
  EXPECT_THAT(said, HasSubstr("no record is 'glucose'"));
}

TEST_F(MappedExport, AModelOfEligiblePatientsKnowsThem) {
  write("old.toml", "data = 'pbcseq'\nmapping.eligibility = 'age > 50'\n");
  run("fit cox old.toml --terms age -o m");
  const auto validation = [&](const char* data) {
    return texts(run(fmt::format("evaluate m {} --horizons 5y --metrics auc --bootstrap 0", data)), "metrics",
                 "validation")
        .at(0);
  };
  EXPECT_EQ(validation("old.toml"), "apparent");
  EXPECT_THAT(validation("pbcseq"), testing::AnyOf("partly apparent", "not known"));
}

using Claims = InFolder;

TEST_F(Claims, EachValidCodeOfARowIsAnEvent) {
  write("c/patients.csv", "patient_id,time,event\nA,10,1\n");
  write("c/events.csv",
        "patient_id,time,DX1,dx_2,dx_type,px1\nA,0,0389,i50.1,a,3722\nA,0,I501,I50.1,a,\nA,0,0389,,a,3722\n"
        "A,0,00000,?,a,\nA,0,0389,,a,3722\n");
  EXPECT_EQ(to_csv_text(run("snapshots c --terms .").at("snapshots")),
            "patient_id,at,time,event,count(0389),count(I501)\nA,0,10,1,2,2\n");
  EXPECT_THAT(said, HasSubstr("row 5, column DX1: '00000' is not a valid code"));
  EXPECT_THAT(said, HasSubstr("4 of the 10 cells for codes are empty or invalid"));
  write("m.toml", "[mapping.names]\nheart = ['I50.1', 'I11*']\n");
  EXPECT_THAT(numbers(run("snapshots c --mapping m.toml --terms 'count(heart)'"), "snapshots", "count(heart)"),
              ElementsAre(2));
  write("m.toml", "[mapping.events]\ncodes = 'px*'\nprefix = 'px_'\n");
  EXPECT_THAT(numbers(run("snapshots c --mapping m.toml --terms 'count(px_3722)'"), "snapshots", "count(px_3722)"),
              ElementsAre(2));
}

}  // namespace
}  // namespace prognosa
