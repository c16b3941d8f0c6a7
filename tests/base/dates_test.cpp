#include "prognosa/base/dates.h"

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Dates, EverySpellingOfADayIsThatDay) {
  for (const char* text :
       {"2020-02-29", "2020/2/29", "20200229", "29FEB2020", "29feb2020:23:59:00", "29-Feb-2020", "29 February 2020",
        "Feb 29, 2020", "2020-02-29 23:59", "2020-02-29T23:59:00+01:00", " 29/02/2020 ", "29.02.2020 1:05 PM"}) {
    const auto date = SpeltDate::parse(text);
    EXPECT_EQ(date ? date->day(DateOrder::dmy) : std::nullopt, 18321) << text;
  }
}

TEST(Dates, NothingElseIsADate) {
  for (const char* text : {"", "43890", "29/02/20", "2020-02", "Feb 2020", "2020-02-29x", "2020-02-29 to 2020-03-01",
                           "29 Fx 2020", "Feb Feb 2020", "1e9"})
    EXPECT_FALSE(SpeltDate::parse(text)) << text;
  EXPECT_THAT(refusal_of([] { parse_date("2021-02-29"); }), HasSubstr("2021-02-29"));
  EXPECT_THAT(refusal_of([] { parse_date("01/02/2020"); }), HasSubstr("2020-12-31"));
}

TEST(Dates, AWrittenDayReadsBack) {
  for_random_cases(200, [](Random& random) {
    const double day = static_cast<double>(random.below(200'000)) - 50'000;
    EXPECT_EQ(parse_date(format_date(day)), day);
  });
}

}  // namespace
}  // namespace prognosa
