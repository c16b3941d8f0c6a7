#include "prognosa/models/registry.h"

#include <nlohmann/json.hpp>

#include "prognosa/base/text.h"
#include "prognosa/models/boosted/boosted_family.h"
#include "prognosa/models/cox/cox_family.h"
#include "prognosa/models/ensemble/ensemble_family.h"
#include "prognosa/models/landmark/landmark_family.h"
#include "prognosa/models/logistic/logistic_family.h"
#include "prognosa/models/network/network_family.h"
#include "prognosa/models/panel/panel_family.h"
#include "prognosa/models/published/published_model.h"
#include "prognosa/models/recalibrated/recalibrated_model.h"
#include "prognosa/models/royston_parmar/royston_parmar_family.h"
#include "prognosa/models/weibull/weibull_family.h"

namespace prognosa {

const std::vector<Family>& families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> made{cox_family(),     landmark_family(),  royston_parmar_family(),
                             weibull_family(), logistic_family(),  panel_family(),
                             boosted_family(), published_family(), recalibrated_family()};
    std::ranges::move(network_families(), std::back_inserter(made));
    made.push_back(ensemble_family());
    return made;
  }();
  return all;
}

const Family& find_family(std::string_view name, FamilyUse use) {
  std::vector<std::string> names;
  for (const Family& family : families()) {
    if (use == FamilyUse::fitting && family.fit == nullptr) continue;
    if (same_name(family.name, name)) return family;
    names.emplace_back(family.name);
  }
  refuse("'{}' is not a kind of model.{}", name, suggest(name, names));
}

std::shared_ptr<const Model> load_nested_model(const Json& json) {
  return find_family(json.at("family").get<std::string>(), FamilyUse::loading).load(json.at("model"));
}

OptionList family_options() {
  OptionList all;
  for (const Family& family : families()) all = combine({all, family.options});
  return all;
}

}  // namespace prognosa
