#include "prognosa/base/dates.h"

#include "target.h"

void prognosa::fuzz(std::string_view input) {
  const auto spelt = SpeltDate::parse(input);
  for (const DateOrder order : {DateOrder::dmy, DateOrder::mdy}) {
    const auto day = spelt ? spelt->day(order) : std::nullopt;
    if (!day) continue;
    const auto again = SpeltDate::parse(format_date(*day));
    require(again && again->day(order) == day);
  }
}
