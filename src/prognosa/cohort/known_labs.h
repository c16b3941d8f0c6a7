#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace prognosa {

/// A lab whose spellings and units are known.
struct KnownLab {
  struct Unit {
    std::string name;
    double size;  ///< In the first unit.
  };

  std::vector<std::string> spellings;  ///< In lower case, with only letters, digits and `%`.
  std::vector<Unit> units;
  double least_median;  ///< In the first unit, like the next: what any cohort's median is within.
  double greatest_median;
  std::string remedy;  ///< For values in a unit that cannot be converted.
  std::vector<std::string> loinc;

  const std::string& unit() const { return units.front().name; }

  /// What turns a value in one unit into the other, if both are known.
  std::optional<double> factor(std::string_view from, std::string_view to) const;
};

/// By any of its spellings, or null.
const KnownLab* find_known_lab(std::string_view name);

}  // namespace prognosa
