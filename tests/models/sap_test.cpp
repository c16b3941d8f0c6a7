#include <cmath>

#include "prognosa/report/data_formats.h"
#include "support/support.h"

namespace prognosa {
namespace {

class Sap : public InFolder {
 protected:
  static void write_labs(const std::string& rows) {
    write("c/patients.csv", "patient_id\na\nb\n");
    write("c/measurements.csv", "patient_id,time,name,value,unit\n" + rows);
  }
};

TEST_F(Sap, GivesThePapersEquationsInAnySpellingAndUnit) {
  write_labs(
      "a,0,ALB,2.5,g/dL\nb,0,ALB,40,g/L\na,0,Lactate dehydrogenase,10,µkat/L\nb,0,Lactate "
      "dehydrogenase,3,µkat/L\na,0,Neut %,80,%\nb,0,Neut %,55,%\n");
  const Results results = run("predict sap c --horizons 3m,6m");
  const auto printed = [](double albumin, double ldh, double neutrophils) {
    return std::vector{1 / (1 + std::exp(0.482 * albumin - 0.001 * ldh - 0.017 * neutrophils + 0.039)),
                       1 / (1 + std::exp(0.334 * albumin - 0.001 * ldh - 0.012 * neutrophils + 0.031))};
  };
  const std::span<const double> scores = numbers(results, "predictions", "score");
  expect_close(scores.first(2), printed(2.5, 600, 80));
  expect_close(scores.last(2), printed(4, 180, 55));
  EXPECT_THAT(texts(results, "predictions", "flagged"), ElementsAre("true", "true", "false", "false"));
  EXPECT_THAT(to_json_text(results.tables), HasSubstr("\"flagged\":true"));
  EXPECT_THAT(numbers(results, "predictions", "risk"), testing::Each(testing::IsNan()));
}

TEST_F(Sap, RefusesANeutrophilCountAndDoubtfulLabs) {
  const std::string others = "a,0,albumin,3,\na,0,ldh,200,\n";
  for (const char* count : {"a,0,neutrophils,4.5,10^9/L\n", "a,0,neutrophils,4.5,\n", "a,0,neutrophils,4500,\n"}) {
    write_labs(others + count);
    EXPECT_THAT(refusal("predict sap c"), HasSubstr("count is another measurement"));
  }
  write_labs(others + "a,0,anc,4.5,\n");
  EXPECT_THAT(refusal("predict sap c"), HasSubstr("no 'neutrophils'"));
  write_labs(others + "a,0,neutrophils,60,\na,0,alb,3,\n");
  EXPECT_THAT(refusal("predict sap c"), HasSubstr("alb and albumin"));
  write("p.csv", "albumin,ldh,neutrophils\n19,200,60\n");
  EXPECT_THAT(refusal("predict sap p.csv"), HasSubstr("probably not in g/dL"));
}

TEST_F(Sap, ScoresThatAreEqualOnPaperTie) {
  std::string rows = "albumin,ldh,neutrophils\n";
  for (int step = 0; step < 40; ++step) rows += fmt::format("3.3,{},{}\n", 700 - 12 * step, 50 + step);
  write("p.csv", rows);
  const Results results = run("predict sap p.csv --horizons 6m");
  EXPECT_THAT(numbers(results, "predictions", "score"), testing::Each(numbers(results, "predictions", "score")[0]));
}

}  // namespace
}  // namespace prognosa
