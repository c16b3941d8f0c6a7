#include "prognosa/features/formula.h"

#include "support/support.h"

namespace prognosa {
namespace {

std::string expanded(std::string_view text) {
  return Formula::parse(text, {.columns = {"age"}, .measurements = {"odd name"}, .events = {"fall"}}).text();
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
