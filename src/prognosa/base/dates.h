#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Calendar dates, held as whole days since 1970-01-01.
namespace prognosa {

enum class DateOrder : std::uint8_t { dmy, mdy };

/// A date as it is spelt, before it is known to exist.
struct SpeltDate {
  int year;
  int first;  ///< The day and month, in that order unless `needs_order`.
  int second;
  bool needs_order;

  /// `2020-12-31`, `20201231`, `31DEC2020`, `31 December 2020`, `Dec 31, 2020`, `31/12/2020` or `12.31.2020`, with or
  /// without a time of day, which is dropped. The year has four digits.
  static std::optional<SpeltDate> parse(std::string_view text);

  /// None if there is no such day.
  std::optional<double> day(DateOrder order) const;
};

/// A date that needs no order, as an option's value.
double parse_date(std::string_view text);

/// None if there is no such day.
std::optional<double> day_of(int year, int month, int day);

/// By this machine's clock and time zone.
double today();

/// `2020-12-31`.
std::string format_date(double day);

/// Whether databases use it to mean no date, as with 9999-12-31 and 1900-01-01.
bool is_placeholder_date(double day);

}  // namespace prognosa
