#include "prognosa/explanation/reasons.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/explanation/swapped_inputs.h"

namespace prognosa {
namespace {

std::string spell(double value) { return fmt::to_string(to_significant_digits(value, 3) + 0.0); }

void add_reasons(const SwappedInputs& swapped, const Profile::Time& usual, double horizon, std::span<const Row> places,
                 std::vector<std::vector<Reason>>& reasons) {
  const std::vector<double> risks = swapped.risks({}, std::span(&horizon, 1));
  for (std::size_t i = 0; i < swapped.inputs.size(); ++i) {
    const Column& own = swapped.inputs[i];
    const Binned* typical = usual.find(own.name);
    if (typical == nullptr || (own.is_text ? typical->levels.empty() : is_missing(typical->median))) continue;
    const SwappedInputs::Change change = own.is_text ? SwappedInputs::Change{.level = typical->levels.front()}
                                                     : SwappedInputs::Change{.number = typical->median};
    const std::vector<double> others = swapped.risks({{i, change}}, std::span(&horizon, 1));
    for (std::size_t row = 0; row < risks.size(); ++row) {
      const double difference = risks[row] - others[row];
      if (!(std::abs(difference) > 0)) continue;
      const std::string value = own.is_text ? own.text_at(row) : spell(own.numbers[row]);
      reasons[places[row]].push_back({own.name, own.missing_at(row) ? "missing" : value,
                                      change.level.value_or(spell(typical->median)), difference});
    }
  }
}

}  // namespace

std::vector<std::vector<Reason>> reasons_for(const std::shared_ptr<const Model>& model, const Profile& profile,
                                             const Cohort& cohort, const Points& points, double horizon,
                                             double freshness) {
  std::vector<std::vector<Reason>> reasons(points.size());
  for (std::size_t t = 0; t < profile.times.size(); ++t) {
    const std::vector<Row> rows =
        rows_where(points.size(), [&](Row row) { return profile.nearest(points.at[row]) == t; });
    if (!rows.empty())
      add_reasons(SwappedInputs(model, cohort, take(points, rows), freshness), profile.times[t], horizon, rows,
                  reasons);
  }
  for (std::vector<Reason>& own : reasons) std::ranges::stable_sort(own, std::greater(), &Reason::difference);
  return reasons;
}

std::string main_reasons(std::span<const Reason> reasons) {
  constexpr std::size_t most = 3;
  constexpr double worth_telling = 0.005;
  std::vector<std::string> told;
  for (const Reason& reason : reasons.first(std::min(most, reasons.size()))) {
    if (reason.difference >= worth_telling)
      told.push_back(fmt::format("{} {} (typical {})", reason.input, reason.value, reason.typical));
  }
  return join(told, "; ");
}

}  // namespace prognosa
