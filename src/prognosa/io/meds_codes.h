#pragma once

#include <map>
#include <string>

#include "prognosa/cohort/query.h"

namespace prognosa {

struct NamedCode {
  std::string name;
  std::string unit;
};

/// Gives a known lab its short name, by its LOINC code, MIMIC item, or parent in the metadata.
class MedsCodes {
 public:
  explicit MedsCodes(const CohortQuery& query);

  /// Any other code is its own name. So is a lab's that does not state its unit, unless it is the LOINC code itself.
  NamedCode name_of(const std::string& code) const;

 private:
  std::map<std::string, std::string> lab_by_parent_;
};

}  // namespace prognosa
