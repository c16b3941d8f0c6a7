#include "prognosa/explanation/swapped_inputs.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/models/risks.h"

namespace prognosa {
namespace {

Column changed(const Column& own, const SwappedInputs::Change& change) {
  if (change.number) return number_column(own.name, std::vector(own.size(), *change.number));
  if (change.level) return text_column(own.name, std::vector(own.size(), 0), {*change.level});
  return take(own, change.donors);
}

}  // namespace

SwappedInputs::SwappedInputs(std::shared_ptr<const Model> of, const Cohort& patients, Points snapshots,
                             double freshness)
    : model(std::move(of)), cohort(patients), points(std::move(snapshots)) {
  // On one thread, so that an ensemble's members are met in order.
  with_threads(1, [&] {
    const auto remember = [&](const Terms& terms, const Points& seen) {
      Frame frame = terms.read(cohort, seen, freshness);
      Read& own = read_[&terms] = {frame.inputs};
      for (std::size_t i = 0; i < frame.inputs.size(); ++i) {
        const std::string& label = terms.inputs()[i].label;
        const auto known =
            std::ranges::find_if(inputs, [&](const Column& input) { return same_name(input.name, label); });
        const std::size_t place = own.places.emplace_back(known - inputs.begin());
        if (known == inputs.end()) inputs.emplace_back();
        if (inputs[place].name.empty() || seen.at == points.at) (inputs[place] = *frame.inputs[i]).name = label;
      }
      return frame;
    };
    model->forecast({cohort, points, Purpose::validating, {}, remember});
  });
}

std::vector<double> SwappedInputs::risks(const Changes& changes, std::span<const double> horizons) const {
  const auto read = [&](const Terms& terms, const Points& /*seen*/) {
    const Read& own = read_.at(&terms);
    std::vector<SharedColumn> columns = own.columns;
    for (std::size_t i = 0; i < columns.size(); ++i) {
      if (const auto change = changes.find(own.places[i]); change != changes.end())
        columns[i] = std::make_shared<Column>(changed(*columns[i], change->second));
    }
    return terms.evaluate(std::move(columns), points.size());
  };
  const Context quiet;
  std::vector<double> hazards =
      cumulative_hazards_of(*model->forecast({cohort, points, Purpose::validating, quiet, read}), horizons);
  return model->traits().output == Output::score ? hazards : to_risks(std::move(hazards));
}

}  // namespace prognosa
