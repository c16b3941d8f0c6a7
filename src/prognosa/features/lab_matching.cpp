#include "prognosa/features/lab_matching.h"

#include <algorithm>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/known_labs.h"
#include "prognosa/cohort/problems.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {

std::string local_name(const Source& source, const Cohort& cohort) {
  if (!source.is_known_lab) return source.name;
  std::vector<std::string> names = cohort.covariates.column_names();
  for (const Series& series : cohort.measurements.series) names.push_back(series.name);
  const KnownLab* lab = find_known_lab(source.name);
  std::erase_if(names, [&](const std::string& name) { return find_known_lab(name) != lab; });
  if (names.empty()) {
    refuse(
        "{} and its measurements have no '{}', which the model needs in {}. Add it, or rename the one that holds it.",
        cohort.file, source.name, source.unit);
  }
  if (names.size() > 1)
    refuse("{}: {} could each be the model's '{}'. Keep one.", cohort.file, join(names, " and "), source.name);
  return names.front();
}

double unit_factor(const Source& source, const Series& series, const std::string& file) {
  const KnownLab* lab = find_known_lab(source.name);
  if (series.units.size() > 1) {
    refuse("{}: '{}' is in several units: {}. {}", describe_place(file, 0, "unit"), source.name,
           join(series.units, ", "), lab == nullptr ? "Convert them to one." : lab->remedy);
  }
  if (source.unit.empty() || series.units.empty() || same_name(series.units.front(), source.unit)) return 1;
  if (const auto factor = lab == nullptr ? std::nullopt : lab->factor(series.units.front(), source.unit))
    return *factor;
  refuse("{}: '{}' is in {}, and the model takes it in {}. {}", describe_place(file, 0, "unit"), source.name,
         series.units.front(), source.unit, lab == nullptr ? "Convert it." : lab->remedy);
}

void require_usual_size(const Source& source, std::vector<double> values, const std::string& file) {
  const KnownLab* lab = find_known_lab(source.name);
  const double median = quantile(sorted_known(std::move(values)), 0.5);
  if (lab == nullptr || !(median < lab->least_median || median > lab->greatest_median)) return;
  refuse(
      "{}: '{}' has no unit, and most of its values are outside {:g} to {:g}, so it is probably not in {}. {} Or state "
      "its unit in the measurements table.",
      file, source.name, lab->least_median, lab->greatest_median, lab->unit(), lab->remedy);
}

}  // namespace prognosa
