#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "prognosa/base/missing.h"

namespace prognosa {

/// Where one table is, and what its columns are called. What is empty has its usual value.
struct TableMapping {
  std::string file;  ///< Within the cohort's folder.
  std::string sheet;
  std::vector<std::pair<std::string, std::string>> columns;  ///< Our name, and the file's.
  std::vector<std::string> leave_out;
  std::string name;                ///< That of every record, in a table with no column of names.
  std::vector<std::string> codes;  ///< The columns of a claim's codes.
  std::string prefix;              ///< What goes before each code.
};

/// A measurement's values in the unit `from`, multiplied by `times`, are in the unit `to`.
struct UnitConversion {
  std::string name;
  std::string from;
  std::string to;
  double times = 1;
};

/// What must hold at the index date for a patient to be in the study.
struct EligibilityRule {
  std::string name;
  std::string condition;    ///< As in terms. It may be empty.
  double from = -infinity;  ///< The range of index dates.
  double until = infinity;
};

/// The `[mapping]` section of a study file.
struct Mapping {
  std::string file;
  TableMapping patients;
  std::vector<TableMapping> measurements;
  std::vector<TableMapping> events;
  std::vector<std::pair<std::string, std::vector<std::string>>> names;      ///< Our name, and the source's.
  std::vector<std::pair<std::string, std::vector<std::int64_t>>> concepts;  ///< OMOP's concept sets.
  std::vector<UnitConversion> units;
  std::vector<EligibilityRule> eligibility;
  std::map<std::string, std::string> usual_units;  ///< By measurement, where the tables are only part of a cohort.

  /// Refuses a file with no such section, and names the line of any fault.
  static Mapping read(const std::string& path);

  /// Our name for a measurement or event.
  std::string renamed(std::string_view name) const;

  /// These names of ours, and the source's for them.
  std::vector<std::string> with_spellings(std::span<const std::string> ours) const;
};

}  // namespace prognosa
