#include "prognosa/base/dates.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <ctime>

#include "prognosa/base/error.h"
#include "prognosa/base/missing.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }

struct Field {
  int value = 0;
  std::size_t digits = 0;  ///< 0 for a month's name.
};

/// Takes a number or a month's name off the front of `text`, with the marks before it.
std::optional<Field> take_field(std::string_view& text) {
  text.remove_prefix(std::min(text.size(), text.find_first_not_of("-/., ")));
  if (text.empty()) return std::nullopt;
  const bool is_number = is_digit(text.front());
  const std::string_view word(text.begin(), std::ranges::find_if_not(text, is_number ? is_digit : is_letter));
  text.remove_prefix(word.size());
  if (is_number)
    return word.size() > 8 ? std::nullopt : std::optional(Field{std::stoi(std::string(word)), word.size()});
  constexpr std::array<std::string_view, 12> months{"january",   "february", "march",    "april",
                                                    "may",       "june",     "july",     "august",
                                                    "september", "october",  "november", "december"};
  const auto* month = std::ranges::find_if(
      months, [start = fold_case(word)](std::string_view name) { return name.starts_with(start); });
  return word.size() < 3 || month == months.end()
             ? std::nullopt
             : std::optional(Field{static_cast<int>(month - months.begin()) + 1, 0});
}

bool is_clock_or_nothing(std::string_view rest) {
  if (rest.empty()) return true;
  const std::size_t start = rest.find_first_not_of(" ,T:");
  return start > 0 && start < rest.size() && is_digit(rest[start]) &&
         rest.substr(start, 3).find(':') != std::string_view::npos;
}

}  // namespace

std::optional<double> day_of(int year, int month, int day) {
  if (month > 12 || day > 31) return std::nullopt;
  const std::chrono::year_month_day date = std::chrono::year(year) / month / day;
  return date.ok() ? std::optional<double>(std::chrono::sys_days(date).time_since_epoch().count()) : std::nullopt;
}

std::optional<SpeltDate> SpeltDate::parse(std::string_view text) {
  text = trim(text);
  const auto a = take_field(text);
  if (a && a->digits == 8 && is_clock_or_nothing(text))
    return SpeltDate{a->value / 10'000, a->value % 100, a->value / 100 % 100, false};
  const auto b = take_field(text);
  const auto c = take_field(text);
  if (!a || !b || !c || b->digits > 2 || !is_clock_or_nothing(text)) return std::nullopt;
  if (a->digits == 4 && c->digits > 0 && c->digits <= 2) return SpeltDate{a->value, c->value, b->value, false};
  if (c->digits != 4 || a->digits > 2 || a->digits + b->digits == 0) return std::nullopt;
  if (a->digits == 0) return SpeltDate{c->value, b->value, a->value, false};
  return SpeltDate{c->value, a->value, b->value, b->digits > 0 && a->value != b->value};
}

std::optional<double> SpeltDate::day(DateOrder order) const {
  return needs_order && order == DateOrder::mdy ? day_of(year, first, second) : day_of(year, second, first);
}

double parse_date(std::string_view text) {
  const auto spelt = SpeltDate::parse(text);
  const auto day = spelt && !spelt->needs_order ? spelt->day(DateOrder::dmy) : std::nullopt;
  if (!day) refuse("'{}' is not a date. Write it as 2020-12-31.", text);
  return *day;
}

double today() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  localtime_r(&now, &local);
  return day_of(local.tm_year + 1900, local.tm_mon + 1, local.tm_mday).value_or(missing);
}

std::string format_date(double day) {
  constexpr double farthest = 3e6;  // past the year 9999, and within what the calendar holds
  const std::chrono::year_month_day date(
      std::chrono::sys_days(std::chrono::days(static_cast<int>(std::clamp(std::floor(day), -farthest, farthest)))));
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

bool is_placeholder_date(double day) {
  return day <= day_of(1900, 1, 1) || day == day_of(2099, 12, 31) || day >= day_of(2999, 1, 1);
}

}  // namespace prognosa
