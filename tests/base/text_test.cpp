#include "prognosa/base/text.h"

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Text, SuggestsTheNearestName) {
  const std::vector<std::string> known{"albumin", "score", "age"};
  EXPECT_EQ(suggest("scroe", known), " Did you mean 'score'?");
  EXPECT_EQ(suggest("ALBUMEN", known), " Did you mean 'albumin'?");
  EXPECT_EQ(suggest("weight", known), " Choose from: albumin, score, age.");
}

TEST(Text, NamesMatchInAnyCase) {
  EXPECT_TRUE(same_name("MÄNNLICH", "männlich"));
  EXPECT_FALSE(same_name("männlich", "mannlich"));
}

TEST(Text, NumbersAreReadWholeOrNotAtAll) {
  EXPECT_EQ(parse_number("+1.5e2"), 150);
  EXPECT_EQ(parse_number("1,5", ','), 1.5);
  for (const char* text : {"", "6o", "1,5", "1 2", "0x10"}) EXPECT_FALSE(parse_number(text)) << text;
}

}  // namespace
}  // namespace prognosa
