#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/missing.h"
#include "prognosa/base/options.h"

namespace prognosa {

/// Where `--tune` looks for an option's value. With no ends, it does so only if `--ranges` gives some.
struct TuningRange {
  enum class Steps : std::uint8_t { even, ratios, whole, whole_ratios };

  const OptionInfo* option;
  double least = missing;
  double most = missing;
  double first = missing;  ///< The value of the first trial.
  Steps steps = Steps::even;
  const OptionInfo* rival = nullptr;  ///< Another option that settles this one.

  /// From a place between 0 and 1 to a value of three digits, and back.
  double value_at(double place) const;
  double place_of(double value) const;
};

struct Tuning {
  std::vector<TuningRange> ranges;
  std::string_view metric;
  Settings in_trials;  ///< What makes a trial cheaper than the final fit.

  /// The ranges to search: not those whose option is given, and with the ends of `--ranges`.
  std::vector<TuningRange> open_ranges(const Settings& settings) const;
};

}  // namespace prognosa
