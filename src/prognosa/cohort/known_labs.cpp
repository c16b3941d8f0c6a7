#include "prognosa/cohort/known_labs.h"

#include <algorithm>

#include "prognosa/base/text.h"

namespace prognosa {
namespace {

const std::vector<KnownLab::Unit> cells_per_volume{{"10^9/L", 1},  {"10*9/L", 1},  {"x10^9/L", 1},  {"10*3/uL", 1},
                                                   {"10^3/uL", 1}, {"10^3/µL", 1}, {"10*3/mm3", 1}, {"K/uL", 1},
                                                   {"K/µL", 1},    {"/uL", 0.001}, {"/µL", 0.001},  {"/mm3", 0.001}};

const std::vector<KnownLab> labs{
    {{"albumin", "alb", "serumalbumin", "albuminserum"},
     {{"g/dL", 1}, {"g/100mL", 1}, {"g/L", 0.1}},
     1,
     7,
     "Convert it.",
     {"1751-7"}},
    {{"ldh", "ld", "lactatedehydrogenase", "serumldh"},
     {{"U/L", 1}, {"IU/L", 1}, {"[IU]/L", 1}, {"µkat/L", 60}, {"ukat/L", 60}},
     30,
     20'000,
     "Convert it.",
     {"2532-0", "14804-9"}},
    {{"neutrophils", "neutrophil", "neut", "neu", "neutrophils%", "neutrophil%", "neut%", "neu%", "%neutrophils",
      "neutrophilspct", "neutrophilpct", "neutpct", "neutrophilspercent", "neutrophilpercent"},
     {{"%", 1}, {"percent", 1}, {"fraction", 100}},
     20,
     100,
     "A neutrophil count is another measurement: the percentage is 100 times the count over the white cells.",
     {"770-8"}},
    {{"creatinine", "creat", "serumcreatinine"},
     {{"mg/dL", 1}, {"µmol/L", 1 / 88.4}, {"umol/L", 1 / 88.4}},
     0.1,
     20,
     "Convert it.",
     {"2160-0", "38483-4"}},
    {{"bilirubin", "bili", "totalbilirubin", "bilirubintotal"},
     {{"mg/dL", 1}, {"µmol/L", 1 / 17.1}, {"umol/L", 1 / 17.1}},
     0.05,
     30,
     "Convert it.",
     {"1975-2"}},
    {{"haemoglobin", "hemoglobin", "hb", "hgb"},
     {{"g/dL", 1}, {"g/L", 0.1}, {"mmol/L", 1.611}},
     4,
     20,
     "Convert it.",
     {"718-7"}},
    {{"calcium", "totalcalcium", "calciumtotal"},
     {{"mg/dL", 1}, {"mmol/L", 4.008}, {"mEq/L", 2.004}},
     6,
     15,
     "Convert it. Ionised calcium is another test.",
     {"17861-6", "49765-1"}},
    {{"crp", "creactiveprotein"}, {{"mg/L", 1}, {"mg/dL", 10}}, 0.1, 500, "Convert it.", {"1988-5"}},
    {{"neutrophilcount", "anc"}, cells_per_volume, 0.1, 100, "Convert it.", {"751-8"}},
    {{"whitecells", "wbc", "leukocytes", "leucocytes"}, cells_per_volume, 0.1, 300, "Convert it.", {"6690-2"}}};

std::string folded_without(std::string_view text, std::string_view signs) {
  std::string folded = fold_case(text);
  std::erase_if(folded, [&](char c) { return signs.find(c) != std::string_view::npos; });
  return folded;
}

}  // namespace

std::optional<double> KnownLab::factor(std::string_view from, std::string_view to) const {
  const auto find = [&](std::string_view name) {
    return std::ranges::find(units, folded_without(name, " "), [](const Unit& known) { return fold_case(known.name); });
  };
  if (find(from) == units.end() || find(to) == units.end()) return std::nullopt;
  return find(from)->size / find(to)->size;
}

const KnownLab* find_known_lab(std::string_view name) {
  const std::string key = folded_without(name, " _-.,()");
  const auto found =
      std::ranges::find_if(labs, [&](const KnownLab& lab) { return std::ranges::count(lab.spellings, key) > 0; });
  return found == labs.end() ? nullptr : &*found;
}

}  // namespace prognosa
