#include "prognosa/cohort/charlson.h"

#include <fmt/format.h>

#include <array>

#include "prognosa/base/text.h"

namespace prognosa {
namespace {

// The prefixes are as tabled in the MIMIC Code Repository (Johnson et al. 2018, MIT licence). A range runs through the
// digits at its end: I425-9 is I425 to I429.
constexpr std::array<CharlsonCondition, 17> conditions{{
    {"myocardial_infarction", 1, false, "410 412", "I21-2 I252"},
    {"heart_failure", 1, false, "428 39891 40201 40211 40291 40401 40403 40411 40413 40491 40493 4254-9",
     "I43 I50 I099 I110 I130 I132 I255 I420 I425-9 P290"},
    {"peripheral_vascular_disease", 1, false, "440-1 0930 4373 4471 5571 5579 V434 4431-9",
     "I70-1 I731 I738-9 I771 I790 I792 K551 K558-9 Z958-9"},
    {"cerebrovascular_disease", 1, false, "430-8 36234", "G45-6 I60-9 H340"},
    {"dementia", 1, false, "290 2941 3312", "F00-3 G30 F051 G311"},
    {"chronic_pulmonary_disease", 1, false, "490-505 4168-9 5064 5081 5088", "J40-7 J60-7 I278-9 J684 J701 J703"},
    {"rheumatic_disease", 1, false, "725 4465 7100-4 7140-2 7148", "M05-6 M32-4 M315 M351 M353 M360"},
    {"peptic_ulcer", 1, false, "531-4", "K25-8"},
    {"mild_liver_disease", 1, false, "570-1 0706 0709 5733-4 5738-9 V427 07022-3 07032-3 07044 07054",
     "B18 K73-4 K700-3 K709 K713-5 K717 K760 K762-4 K768-9 Z944"},
    {"severe_liver_disease", 3, true, "4560-2 5722-8", "I850 I859 I864 I982 K704 K711 K721 K729 K765-7"},
    {"diabetes", 1, false, "2500-3 2508-9", "E100-1 E106 E108-11 E116 E118-21 E126 E128-31 E136 E138-41 E146 E148-9"},
    {"complicated_diabetes", 2, true, "2504-7", "E102-5 E107 E112-5 E117 E122-5 E127 E132-5 E137 E142-5 E147"},
    {"paralysis", 2, false, "342-3 3341 3440-6 3449", "G81-2 G041 G114 G801-2 G830-4 G839"},
    {"renal_disease", 2, false, "582 585-6 V56 5880 V420 V451 5830-7 40301 40311 40391 40402-3 40412-3 40492-3",
     "N18-9 I120 I131 N032-7 N052-7 N250 Z490-2 Z940 Z992"},
    {"cancer", 2, false, "140-72 174-94 1950-8 200-8 2386", "C00-26 C30-4 C37-41 C43 C45-58 C60-76 C81-5 C88 C90-7"},
    {"metastatic_cancer", 6, true, "196-9", "C77-80"},
    {"aids", 6, false, "042-4", "B20-2 B24"},
}};

void add_prefixes(std::string_view range, std::vector<std::string>& codes) {
  const std::vector<std::string_view> ends = split(range, '-');
  const std::size_t digits = ends.size() == 1 ? 1 : ends[1].size();
  const std::string_view stem = ends[0].substr(0, ends[0].size() - digits);
  const auto number = [&](std::string_view end) { return std::stoi(std::string(end.substr(end.size() - digits))); };
  for (int tail = number(ends.front()); tail <= number(ends.back()); ++tail)
    codes.push_back(fmt::format("{}{:0{}}*", stem, tail, digits));
}

}  // namespace

std::span<const CharlsonCondition> charlson_conditions() { return conditions; }

std::optional<std::vector<EventGroup>> charlson_code_map(std::string_view name) {
  const bool is_icd9 = same_name(name, "charlson-icd9");
  if (!is_icd9 && !same_name(name, "charlson-icd10")) return std::nullopt;
  std::vector<EventGroup> groups;
  for (const CharlsonCondition& condition : conditions) {
    EventGroup& group = groups.emplace_back(std::string(condition.name));
    for (const std::string_view range : split(is_icd9 ? condition.icd9 : condition.icd10, ' '))
      add_prefixes(range, group.codes);
  }
  return groups;
}

}  // namespace prognosa
