#include "support/support.h"

namespace prognosa {
namespace {

using Km = InFolder;

TEST_F(Km, MatchesSurvfitWithLateEntry) {
  write_late_example();
  const Results results = run("km late --by sex --entry-column entry --times 2y,8y --restricted-mean 8y");
  expect_reference(results.at("survival"), "km");
  expect_reference(results.at("medians"), "km_medians");
  expect_reference(results.at("restricted_means"), "km_means");
  expect_reference(run("km late --by fold").at("tests"), "km_test");
}

TEST_F(Km, FourPatientsByHand) {
  write("p.csv", "time,event\n0,1\n2,1\n6,1\n8,0\n");
  const Results results = run("km p.csv --times 0,2,8,9");
  expect_close(numbers(results, "survival", "estimate"), std::vector{0.75, 0.5, 0.25, missing});
  EXPECT_THAT(numbers(results, "survival", "at_risk"), ElementsAre(4, 3, 1, 0));
  EXPECT_THAT(numbers(results, "medians", "estimate"), ElementsAre(4));
  expect_close(numbers(results, "restricted_means", "estimate")[0], 2 * 0.75 + 4 * 0.5 + 2 * 0.25);
}

}  // namespace
}  // namespace prognosa
