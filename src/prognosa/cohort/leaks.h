#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>

#include "prognosa/cohort/cohort.h"

namespace prognosa {

/// A sign that a covariate was recorded after the index date.
struct Leak {
  bool is_plain;  ///< No real predictor does this. Otherwise a strong one might.
  std::string finding;
};

/// Looks at up to 2,000 of the living and of the dead among some patients, evenly spaced.
class LeakFinder {
 public:
  LeakFinder(const Cohort& cohort, std::span<const Row> patients);
  std::optional<Leak> find(const Column& covariate) const;

 private:
  const Cohort& cohort_;
  std::array<std::vector<Row>, 2> sample_;
};

}  // namespace prognosa
