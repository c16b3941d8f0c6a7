#include <cmath>

#include "support/support.h"

namespace prognosa {
namespace {

class TermValues : public InFolder {
 protected:
  void SetUp() override {
    InFolder::SetUp();
    write("p.csv", "patient_id,time,event,x,y,site,my score\nA,9,1,1,4,north,1\nB,9,0,2,,south,2\nC,9,1,3,0,west,3\n");
  }

  std::vector<std::string> values(const std::string& term) {
    return texts(run("snapshots p.csv --terms \"" + term + "\"").at("snapshots").columns.back());
  }
};

TEST_F(TermValues, FollowR) {
  EXPECT_THAT(values("I(-x^2 + 2 * y - 1)"), ElementsAre("6", "", "-10"));
  EXPECT_THAT(values("I(x / y > 1)"), ElementsAre("0", "", "1"));
  EXPECT_THAT(values("I(y > 1 | x == 2)"), ElementsAre("1", "1", "0"));
  EXPECT_THAT(values("I(site != 'North')"), ElementsAre("0", "1", "1"));
  EXPECT_THAT(values("I(site %in% c('north', 'west'))"), ElementsAre("1", "0", "1"));
  EXPECT_THAT(values("pmax(x, y, 2)"), ElementsAre("4", "", "3"));
  EXPECT_THAT(values("ifelse(is.na(y), -1, sqrt(y))"), ElementsAre("2", "-1", "0"));
  EXPECT_THAT(values("cut(x, c(1, 2, Inf))"), ElementsAre("", "(1,2]", "(2,inf]"));
  EXPECT_THAT(values("cut(x, c(1, 2, 3), right = FALSE, include.lowest = TRUE)"),
              ElementsAre("[1,2)", "[2,3]", "[2,3]"));
  EXPECT_THAT(values("x:`my score`"), ElementsAre("1", "4", "9"));
}

TEST_F(TermValues, ALogicalColumnCountsAsZeroOrOne) {
  write("p.csv", "time,event,x,frail\n9,1,1,TRUE\n9,0,2,FALSE\n9,1,3,true\n");
  EXPECT_THAT(values("I(frail & x > 1)"), ElementsAre("0", "0", "1"));
  EXPECT_THAT(values("I(frail == FALSE)"), ElementsAre("0", "1", "0"));
  EXPECT_THAT(values("ifelse(!frail, 0, x)"), ElementsAre("1", "0", "3"));
}

TEST_F(TermValues, InteractionsDropALevelOnlyBesideTheirMargins) {
  const auto columns = [&](const std::string& terms) {
    const std::vector<std::string> names =
        run("snapshots p.csv --terms \"" + terms + "\"").at("snapshots").column_names();
    return std::vector(names.begin() + 4, names.end());
  };
  EXPECT_THAT(columns("x:site"), ElementsAre("x:site=north", "x:site=south", "x:site=west"));
  EXPECT_THAT(columns("x + x:site"), ElementsAre("x", "x:site=south", "x:site=west"));
}

TEST_F(TermValues, MistakesAreRefusedByName) {
  const auto message = [&](const std::string& terms) { return refusal("snapshots p.csv --terms \"" + terms + "\""); };
  EXPECT_THAT(message("log(y)"), HasSubstr("p.csv, row 4, column y: log(y) is infinite or undefined for patient C"));
  EXPECT_THAT(message("pmax(sqrt(x - 2), 0)"), HasSubstr("undefined for patient A"));
  EXPECT_THAT(message("sit"), HasSubstr("Did you mean 'site'?"));
  EXPECT_THAT(message("lgo(x)"), HasSubstr("Did you mean 'log'?"));
  EXPECT_THAT(message("log(site)"), HasSubstr("'site' is text"));
  EXPECT_THAT(message("relevel(site, 'nort')"), HasSubstr("Did you mean 'north'?"));
  EXPECT_THAT(message("relevel(cut(x, c(0, 1, 5)), '(1,4]')"), HasSubstr("no level '(1,4]'"));
  EXPECT_THAT(message("mean(x)"), HasSubstr("has no history"));
  EXPECT_THAT(message("time"), HasSubstr("is the outcome"));
  EXPECT_THAT(message("rcs(x, 4)"), HasSubstr("3 distinct values"));
}

TEST_F(TermValues, AnyStringOfTokensIsReadOrRefused) {
  const std::vector<std::string> tokens{"x",        "site",     "bili",    "(",    ")",    ")",     ",",     "+",
                                        "-",        ":",        "*",       "^",    "==",   "2",     "1m",    "'a'",
                                        "log(",     "I(",       "c(",      "rcs(", "cut(", "bins(", "mean(", "factor(",
                                        "relevel(", "varying(", "ifelse(", "=",    ".",    "%in%"};
  for_random_cases(1500, [&](Random& random) {
    std::string terms;
    for (std::size_t count = 1 + random.below(7); count > 0; --count)
      terms += tokens[random.below(tokens.size())] + " ";
    EXPECT_NO_THROW(refusal("snapshots p.csv --terms \" " + terms + "\"")) << terms;
  });
}

}  // namespace
}  // namespace prognosa
