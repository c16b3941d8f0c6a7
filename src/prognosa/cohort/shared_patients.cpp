#include "prognosa/cohort/shared_patients.h"

#include <algorithm>
#include <cmath>

#include "prognosa/cohort/timeline.h"

namespace prognosa {

bool share_patients(const Cohort& first, const Cohort& second) {
  const auto agree = [&](Row a, Row b) {
    return first.time[a] == second.time[b] && first.event[a] == second.event[b] &&
           std::ranges::all_of(first.covariates.columns, [&](const Column& own) {
             const Column* other = second.covariates.find(own.name);
             return other == nullptr || own.text_at(a) == other->text_at(b);
           });
  };
  const std::vector<std::int32_t> namesakes = PatientIndex(first).patients_of(second.ids);
  double same = 0;
  double by_chance = 0;  // with the next patient in place of the namesake
  for (Row row = 0; row < second.size(); ++row) {
    if (namesakes[row] < 0) continue;
    const auto namesake = static_cast<Row>(namesakes[row]);
    same += agree(namesake, row) ? 1 : 0;
    by_chance += agree(static_cast<Row>((namesake + 1) % first.size()), row) ? 1 : 0;
  }
  return same > by_chance + 4 * std::sqrt(same + by_chance);
}

}  // namespace prognosa
