#include "prognosa/features/formula.h"

#include "support/support.h"

namespace prognosa {
namespace {

std::string expanded(std::string_view text) {
  return Formula::parse(text, {.columns = {"age"}, .measurements = {"odd name"}, .events = {"fall"}}).text();
}

TEST(Formula, HistoryStandsForTheUsualSummaries) {
  EXPECT_EQ(expanded("history()"),
            "count(`odd name`) + first(`odd name`) + last(`odd name`) + min(`odd name`) + max(`odd name`) + sd(`odd "
            "name`) + count(fall) + count(fall,180d)");
  EXPECT_EQ(expanded("history(90d) - history(`odd name`, window = 90d)"), "count(fall) + count(fall,90d)");
  EXPECT_THAT(refusal_of([] { expanded("history(age)"); }), HasSubstr("neither a measurement nor an event"));
  EXPECT_THAT(refusal_of([] { expanded("history(90d, fall)"); }), HasSubstr("then a window"));
}

TEST(Formula, AColumnThatAnOptionNamesMayAlsoBeTakenAway) {
  EXPECT_EQ(Formula::parse(". - split", {.columns = {"age"}, .set_aside = {"split"}}).text(), "age");
}

TEST(Formula, MultipliesOutAsRDoes) {
  EXPECT_EQ(expanded("a * b + c"), "a + b + c + a:b");
  EXPECT_EQ(expanded("~ (a + b + c)^2 - b:a"), "a + b + c + a:c + b:c");
  EXPECT_EQ(expanded("a:(b + c) + A"), "a + a:b + a:c");
  EXPECT_EQ(expanded(". - AGE - fall + log( x )"), "`odd name` + log(x)");
  EXPECT_EQ(expanded("x + varying(x + y)"), "varying(x) + varying(y)");
}

TEST(Formula, ItsTextReadsBackTheSame) {
  const std::string text = expanded("I(-a^2 - b / 1e-3 > 3m & !(c %in% c('x y', \"z\"))) + relevel(d, ref = 'e')*.");
  EXPECT_EQ(expanded(text), text);
}

TEST(Formula, RefusalsSayWhatToWrite) {
  EXPECT_THAT(refusal_of([] { expanded("a / b"); }), HasSubstr("I(a/b)"));
  EXPECT_THAT(refusal_of([] { expanded("age^2"); }), HasSubstr("I(age^2)"));
  EXPECT_THAT(refusal_of([] { expanded(". - agee"); }), HasSubstr("Did you mean 'age'?"));
  EXPECT_THAT(refusal_of([] { expanded("a b"); }), HasSubstr("cannot be read at 'b'"));
  EXPECT_THAT(refusal_of([] { expanded("log(a"); }), HasSubstr("ends too soon"));
  EXPECT_THAT(refusal_of([] { expanded(std::string(5000, '(')); }), HasSubstr("nest"));
}

}  // namespace
}  // namespace prognosa
