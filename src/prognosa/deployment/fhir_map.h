#pragma once

#include <map>

#include "prognosa/deployment/deployed_model.h"

namespace prognosa {

/// Where a health record keeps what models need. A code is `system|code`.
struct FhirMap {
  struct Observation {
    std::vector<std::string> codes;
    std::string unit;  ///< That of the training cohort, for a model whose file states none.
  };

  static FhirMap read(const std::string& path);

  /// The file's entry for the field, with the LOINC codes of a known lab where it gives none.
  Observation find(const Field& field) const;

  std::vector<std::string> index_conditions;  ///< The index date is the earliest onset of these.
  std::map<std::string, Observation> observations;
};

inline constexpr std::string_view loinc = "http://loinc.org";

}  // namespace prognosa
