#include "prognosa/deployment/fhir_map.h"

#include "prognosa/base/toml_file.h"
#include "prognosa/cohort/known_labs.h"

namespace prognosa {
namespace {

constexpr std::string_view ecog_code = "89247-1";

/// They go into a query, so they may hold nothing that would change it.
std::vector<std::string> codes_in(const toml::node& node, std::string_view usual_system) {
  std::vector<std::string> codes = value::list(as_typed(node));
  for (std::string& code : codes) {
    if (code.find_first_of("&#?%{} \\$") != std::string::npos ||
        (usual_system.empty() && code.find('|') == std::string::npos))
      refuse("'{}' is not a code. Write it as system|code, such as http://snomed.info/sct|254637007.", code);
    if (code.find('|') == std::string::npos) code = fmt::format("{}|{}", usual_system, code);
  }
  return codes;
}

FhirMap::Observation observation_in(const toml::node& node) {
  if (!node.is_table()) return {codes_in(node, loinc)};
  FhirMap::Observation observation;
  for (const auto& [key, value] : *node.as_table()) {
    if (value::choose(key.str(), {"codes", "unit"}) == 0) {
      observation.codes = codes_in(value, loinc);
    } else {
      observation.unit = as_typed(value);
    }
  }
  return observation;
}

}  // namespace

FhirMap FhirMap::read(const std::string& path) {
  const TomlFile file(path);
  FhirMap map;
  for (const auto& entry : file.root) {
    const toml::node& node = entry.second;
    file.at(node, [&] {
      if (value::choose(key_name(entry.first), {"index-condition", "observations"}) == 0) {
        map.index_conditions = codes_in(node, "");
        return;
      }
      if (!node.is_table()) refuse("observations is a section, with a line such as: weight = \"29463-7\".");
      for (const auto& [name, own] : *node.as_table()) map.observations[fold_case(name)] = observation_in(own);
    });
  }
  return map;
}

FhirMap::Observation FhirMap::find(const Field& field) const {
  const auto given = observations.find(fold_case(field.name));
  Observation found = given == observations.end() ? Observation() : given->second;
  if (!found.codes.empty()) return found;
  if (same_name(field.name, "ecog")) found.codes.push_back(fmt::format("{}|{}", loinc, ecog_code));
  if (const KnownLab* lab = find_known_lab(field.name)) {
    for (const std::string& code : lab->loinc) found.codes.push_back(fmt::format("{}|{}", loinc, code));
  }
  return found;
}

}  // namespace prognosa
