#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace prognosa {

inline constexpr double days_per_week = 7;
inline constexpr double days_per_year = 365.25;
inline constexpr double days_per_month = days_per_year / 12;

/// Days from `15`, `15d`, `2w`, `6m` or `1y`. Never negative.
double parse_duration(std::string_view text);
double parse_positive_duration(std::string_view text);

/// Days from a list such as `15,1m,3m`, whose items may be ranges such as `0:12m:1m`. Sorted, each once.
std::vector<double> parse_durations(std::string_view text);

/// The same, but refuses 0.
std::vector<double> parse_horizons(std::string_view text);

/// 0, `step`, and so on: `count` times in all.
std::vector<double> multiples(double step, double count);

/// From 0 up to `last`, at the shortest round step that takes at most `most_steps`.
std::vector<double> round_grid(double last, double most_steps);

/// The shortest spelling that a person would type: `6m`, `2y`, `45d`.
std::string format_duration(double days);

/// In words: `6 months`.
std::string spell_duration(double days);

/// A list, or a range where the steps are even: the inverse of `parse_durations`.
std::string format_durations(std::span<const double> days);

}  // namespace prognosa
