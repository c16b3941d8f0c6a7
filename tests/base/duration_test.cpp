#include "prognosa/base/duration.h"

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Duration, ReadsEverySuffix) {
  EXPECT_THAT(parse_durations("1y, 15,2w,3M,0.5d"), ElementsAre(0.5, 14, 15, 91.3125, 365.25));
}

TEST(Duration, RangesHoldBothEnds) {
  EXPECT_THAT(parse_durations("0:2m:1m,1m"), ElementsAre(0, 30.4375, 60.875));
  EXPECT_EQ(parse_durations("0:0.3:0.1").size(), 4);
}

TEST(Duration, RefusesWhatIsNotOne) {
  for (const char* text : {"", "m", "-1", "3 months", "inf", "nan", "1:2", "5:1:1", "0:1:0", "0:1e9:1"}) {
    EXPECT_THROW(parse_durations(text), InputError) << text;
  }
}

TEST(Duration, FormatsAsItWouldBeTyped) {
  for (const char* text : {"0:1y:1m", "15d,1m,2y", "0"}) EXPECT_EQ(format_durations(parse_durations(text)), text);
}

}  // namespace
}  // namespace prognosa
