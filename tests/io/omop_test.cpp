#include <regex>

#include "prognosa/base/text.h"
#include "support/support.h"

namespace prognosa {
namespace {

/// The first two ids differ only past a double's digits.
class Omop : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write_table("PERSON.csv",
                "PERSON_ID,GENDER_CONCEPT_ID,YEAR_OF_BIRTH,MONTH_OF_BIRTH,DAY_OF_BIRTH\n"
                "A,8532,1950,,\nB,8507,1960,1,1\n3,0,1970,2,\n4,8507,1980,,\n5,8507,1980,,\n");
    write_table("observation_period.csv",
                "person_id,observation_period_start_date,observation_period_end_date\n"
                "A,2020-01-01,2020-12-31\nA,2010-07-01,2010-07-31\nB,2020-01-01,2020-03-01\n3,2020-01-01,2020-01-11\n"
                "5,2020-01-01,2020-01-11\n");
    write_table("death.csv", "person_id,death_date\nB,2020-03-01\nB,2020-03-11\n5,2019-01-01\n");
    write_table(
        "measurement.csv",
        "measurement_id,person_id,measurement_concept_id,measurement_date,value_as_number,value_as_concept_id,"
        "unit_concept_id,unit_source_value,measurement_source_value,operator_concept_id\n"
        "1,B,3024561,2020-01-01,3,,8713,,,\n2,B,3024561,2020-01-01,3,,8713,,,\n2,B,3024561,2020-01-01,3,,8713,,,\n"
        "3,B,3024561,2020-01-01,45,,0,g/L,,4171756\n4,B,0,2020-01-01,7,,0,,local,\n5,B,0,2020-01-01,9,,0,,other,\n"
        "6,B,36305384,2020-01-01,,901,,,,\n7,B,36305384,2020-01-05,5,,,,,\n8,3,500,2020-01-01,80,,9529,,,\n"
        "9,B,500,2020-06-01,80,,9529,,,\n");
    write_table("condition_occurrence.csv",
                "person_id,condition_concept_id,condition_start_date\n"
                "A,101,2020-02-01\nA,100,2020-06-01\nB,102,2020-01-21\n3,100,2021-01-01\n");
    write_table("visit_occurrence.csv",
                "person_id,visit_concept_id,visit_start_date\nB,262,2020-01-02\nB,9201,2020-01-03\n");
    write_table("drug_exposure.csv", "person_id,drug_concept_id,drug_exposure_start_date\n");
    write_table("CONCEPT.csv",
                "concept_id\tconcept_name\tconcept_code\n102\t\"Open quote\tx\n100\tCancer\ta\n101\tLung cancer\tb\n"
                "500\tBody weight\tc\n901\tAmbulatory\tLA9624-3\n9529\tkilogram\tkg\n");
    write_table("concept_ancestor.csv", "ancestor_concept_id,descendant_concept_id\n100,100\n100,101\n");
    write_table("cohort.csv",
                "cohort_definition_id,subject_id,cohort_start_date\n1,A,2020-12-01\n1,A,2020-12-21\n2,B,2020-01-01\n");
  }

  static void write_table(const std::string& file, const std::string& text) {
    write("omop/" + file,
          std::regex_replace(std::regex_replace(text, std::regex("\\bA,"), a + ","), std::regex("\\bB,"), b + ","));
  }

  static inline const std::string a = "-9007199254740993";
  static inline const std::string b = "-9007199254740992";
};

TEST_F(Omop, FollowUpRunsFromTheFirstPeriodToItsEndOrTheLatestDeath) {
  const Results results = run("snapshots omop --terms 'age + sex'");
  EXPECT_THAT(texts(results, "snapshots", "patient_id"), ElementsAre(a, b, "3"));
  EXPECT_THAT(numbers(results, "snapshots", "time"), ElementsAre(30, 70, 10));
  EXPECT_THAT(numbers(results, "snapshots", "event"), ElementsAre(0, 1, 0));
  EXPECT_THAT(texts(results, "snapshots", "sex"), ElementsAre("female", "male", ""));
  expect_close(numbers(results, "snapshots", "age"), std::vector{60.0, 60.0, 18217 / 365.25});
  EXPECT_THAT(said, HasSubstr("1 death is after the last contact"));
  EXPECT_THAT(numbers(run("check omop"), "flow", "patients"), ElementsAre(5, 4, 3));
  EXPECT_THAT(numbers(run("snapshots omop --terms 1 --deaths-complete-to 2020-01-31"), "snapshots", "time"),
              ElementsAre(3501, 30, 30));
}

TEST_F(Omop, RecordsGetNamesAndUnits) {
  const std::string terms = "albumin + count(albumin) + local + other + ecog + count(inpatient) + count(emergency)";
  for (const std::string& more :
       {std::string(), std::string(" + count(emerg*, 1d)")}) {  // just the names, and then everything
    const Results results = run(fmt::format("snapshots omop --terms '{}{}' --at 20 --where sex=male", terms, more));
    std::vector<double> row;
    for (const std::string_view term : split(terms, '+')) row.push_back(numbers(results, "snapshots", term).at(0));
    expect_close(row, std::vector<double>{3.5, 3, 7, 9, 2, 2, 1});
    EXPECT_THAT(said, HasSubstr("an ECOG of 5 means dead"));
    EXPECT_THAT(said, HasSubstr("row 5, column value_as_number: a limit"));
  }
  const Results checked = run("check omop");
  EXPECT_THAT(texts(checked, "measurement_summary", "unit"), testing::Contains("kg"));
  EXPECT_THAT(texts(checked, "problems", "message"), testing::Contains(HasSubstr("the death is false")));
  EXPECT_THAT(texts(run("snapshots omop --terms '`body weight`'"), "snapshots", "body weight"),
              ElementsAre("", "", "80"));
  EXPECT_THAT(refusal("snapshots omop --terms albumn"), HasSubstr("Did you mean 'albumin'?"));
}

TEST_F(Omop, TheIndexDateComesFromACohortOrAConceptWithItsDescendants) {
  EXPECT_THAT(numbers(run("snapshots omop --terms 1 --index-cohort 1"), "snapshots", "time"), ElementsAre(30));
  EXPECT_THAT(numbers(run("snapshots omop --terms 1 --index-event 100"), "snapshots", "time"), ElementsAre(334));
  EXPECT_THAT(numbers(run("snapshots omop --terms 1 --index-event cancer"), "snapshots", "time"), ElementsAre(213));
  write("sets.toml", "data = 'omop'\nindex-event = 'tumour'\n[mapping.concepts]\ntumour = [100, 102]\nlung = 101\n");
  const Results results = run("snapshots sets.toml --terms 'count(tumour) + count(lung)' --at 0,200");
  EXPECT_THAT(numbers(results, "snapshots", "time"), ElementsAre(334, 134, 50));
  EXPECT_THAT(numbers(results, "snapshots", "count(tumour)"), ElementsAre(1, 2, 1));
  EXPECT_THAT(numbers(results, "snapshots", "count(lung)"), ElementsAre(1, 1, 0));
  EXPECT_THAT(refusal("km omop --index-cohort 7"), HasSubstr("has no cohort 7"));
  EXPECT_THAT(refusal("km omop --index-event gout"), HasSubstr("nobody meets the rule 'with a record of gout'"));
  EXPECT_THAT(refusal("km pbcseq --index-cohort 1"), HasSubstr("are for OMOP"));
}

TEST_F(Omop, ATableOfSeveralBatchesIsReadWhole) {
  std::string text = "person_id,condition_concept_id,condition_start_date,condition_occurrence_id,note\n";
  const std::string note(4000, 'x');
  for (int row = 0; row < 10'000; ++row)
    text += fmt::format("3,{},2020-01-0{},{},{}\n", 100 + row % 2, 1 + row % 5, row, note);
  write("omop/condition_occurrence.csv", text + "3,100,2020-02-30,0,\n");
  EXPECT_THAT(refusal("snapshots omop --terms 'count(cancer)'"), HasSubstr("row 10002, column date"));
  write("omop/condition_occurrence.csv", text);
  EXPECT_THAT(numbers(run("snapshots omop --terms 'count(cancer)' --at 9"), "snapshots", "count(cancer)"),
              ElementsAre(0, 0, 5000));
}

}  // namespace
}  // namespace prognosa
