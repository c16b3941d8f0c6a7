#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "prognosa/cohort/cohort.h"

namespace prognosa {

struct CharlsonCondition {
  std::string_view name;
  double weight;
  bool is_severe_form;  ///< Of the condition before it, which then does not count.
  std::string_view icd9;
  std::string_view icd10;
};

/// The 17 conditions with the weights of Charlson et al. (1987), and the prefixes of Quan et al. (Medical Care 2005).
std::span<const CharlsonCondition> charlson_conditions();

/// The groups of `charlson-icd9` or `charlson-icd10`.
std::optional<std::vector<EventGroup>> charlson_code_map(std::string_view name);

}  // namespace prognosa
