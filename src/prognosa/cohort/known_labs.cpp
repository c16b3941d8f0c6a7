#include "prognosa/cohort/known_labs.h"

#include <algorithm>

#include "prognosa/base/text.h"

namespace prognosa {
namespace {

const std::vector<KnownLab> labs{
    {{"albumin", "alb", "serumalbumin", "albuminserum"},
     {{"g/dL", 1}, {"g/100mL", 1}, {"g/L", 0.1}},
     1,
     7,
     "Convert it."},
    {{"ldh", "ld", "lactatedehydrogenase", "serumldh"},
     {{"U/L", 1}, {"IU/L", 1}, {"[IU]/L", 1}, {"µkat/L", 60}, {"ukat/L", 60}},
     30,
     20'000,
     "Convert it."},
    {{"neutrophils", "neutrophil", "neut", "neu", "neutrophils%", "neutrophil%", "neut%", "neu%", "%neutrophils",
      "neutrophilspct", "neutrophilpct", "neutpct", "neutrophilspercent", "neutrophilpercent"},
     {{"%", 1}, {"percent", 1}, {"fraction", 100}},
     20,
     100,
     "A neutrophil count is another measurement: the percentage is 100 times the count over the white cells."}};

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
