#include "prognosa/base/duration.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

struct Unit {
  char suffix;
  double days;
};
constexpr std::array units{Unit{'y', days_per_year}, Unit{'m', days_per_month}, Unit{'w', days_per_week}, Unit{'d', 1}};
constexpr std::size_t most_times = 10'000;
constexpr double rounding_noise = 1e-9;

void append_range(std::string_view text, std::vector<double>& days) {
  const auto parts = split(text, ':');
  if (parts.size() != 3) refuse("'{}' is not a range. Write from:to:step, such as 0:12m:1m.", text);
  const double from = parse_duration(parts[0]);
  const double to = parse_duration(parts[1]);
  const double step = parse_positive_duration(parts[2]);
  if (to < from) refuse("the range '{}' ends before it starts. Write from:to:step, such as 0:12m:1m.", text);
  const double steps = std::floor((to - from) / step + rounding_noise);
  if (steps + static_cast<double>(days.size()) >= most_times) {
    refuse("'{}' gives over {} times. Take a longer step.", text, with_thousands(most_times));
  }
  for (int k = 0; k <= static_cast<int>(steps); ++k) days.push_back(from + k * step);
}

}  // namespace

double parse_duration(std::string_view text) {
  const std::string folded = fold_case(trim(text));
  const auto* unit = std::ranges::find(units, folded.empty() ? ' ' : folded.back(), &Unit::suffix);
  const bool has_unit = unit != units.end();
  const auto count = parse_number(trim(std::string_view(folded).substr(0, folded.size() - (has_unit ? 1 : 0))));
  const double days = count.value_or(-1) * (has_unit ? unit->days : 1);
  if (!std::isfinite(days) || days < 0) {
    refuse("'{}' is not a duration. Write days from 0 up, or add d, w, m or y, such as 90 or 3m.", text);
  }
  return std::abs(days);  // -0 is 0
}

double parse_positive_duration(std::string_view text) {
  const double days = parse_duration(text);
  if (days == 0) refuse("'{}' must be above 0 days, such as 30 or 6m.", text);
  return days;
}

std::vector<double> parse_durations(std::string_view text) {
  std::vector<double> days;
  for (const std::string_view item : split(text, ',')) {
    if (item.find(':') == std::string_view::npos) {
      days.push_back(parse_duration(item));
    } else {
      append_range(item, days);
    }
  }
  std::ranges::sort(days);
  const auto repeats = std::ranges::unique(days, [](double a, double b) { return b - a < rounding_noise; });
  days.erase(repeats.begin(), repeats.end());
  return days;
}

std::vector<double> parse_horizons(std::string_view text) {
  std::vector<double> days = parse_durations(text);
  if (days.front() == 0) refuse("a horizon must be above 0 days, such as 30 or 6m.");
  return days;
}

std::vector<double> multiples(double step, double count) {
  std::vector<double> times(static_cast<std::size_t>(count));
  for (std::size_t k = 0; k < times.size(); ++k) times[k] = static_cast<double>(k) * step;
  return times;
}

std::vector<double> round_grid(double last, double most_steps) {
  constexpr std::array steps{1.0,
                             2.0,
                             days_per_week,
                             2 * days_per_week,
                             days_per_month,
                             2 * days_per_month,
                             3 * days_per_month,
                             6 * days_per_month};
  const auto* fitting = std::ranges::find_if(steps, [&](double step) { return std::floor(last / step) <= most_steps; });
  const double step = fitting != steps.end() ? *fitting : days_per_year * std::ceil(last / days_per_year / most_steps);
  return multiples(step, std::floor(last / step) + 1);
}

std::string format_duration(double days) {
  if (days == 0) return "0";
  for (const Unit& unit : std::span(units).first(2)) {
    if (std::fmod(days, unit.days) == 0) return fmt::format("{}{}", days / unit.days, unit.suffix);
  }
  return fmt::format("{:g}d", days);
}

std::string spell_duration(double days) {
  const std::string typed = format_duration(days);
  const std::size_t unit = std::string_view("wmy").find(typed.back()) + 1;
  const std::string number = typed.substr(0, typed.find_last_not_of("dwmy") + 1);
  constexpr std::array names{"day", "week", "month", "year"};
  return fmt::format("{} {}{}", number, names.at(unit), number == "1" ? "" : "s");
}

std::string format_durations(std::span<const double> days) {
  const auto uneven = [&](double a, double b) { return std::abs(b - a - (days[1] - days[0])) > rounding_noise; };
  if (days.size() > 3 && std::ranges::adjacent_find(days, uneven) == days.end()) {
    return fmt::format("{}:{}:{}", format_duration(days.front()), format_duration(days.back()),
                       format_duration(days[1] - days[0]));
  }
  std::vector<std::string> items(days.size());
  std::ranges::transform(days, items.begin(), format_duration);
  return join(items, ",");
}

}  // namespace prognosa
