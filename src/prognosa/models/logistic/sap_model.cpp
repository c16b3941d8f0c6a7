#include "prognosa/models/logistic/sap_model.h"

#include "prognosa/base/duration.h"
#include "prognosa/cohort/known_labs.h"
#include "prognosa/models/logistic/logistic_model.h"

namespace prognosa {

std::shared_ptr<const Model> sap_model() {
  Terms terms(Formula::parse("albumin + ldh + neutrophils", {}), std::nullopt, infinity, [](const Expression& input) {
    return Source{
        .name = input.word, .origin = Origin::either, .unit = find_known_lab(input.word)->unit(), .is_known_lab = true};
  });
  // The paper gives no ranges. These span what is seen in living patients.
  TrainingRanges ranges({{1, 6}, {30, 10'000}, {1, 100}});
  auto model =
      std::make_shared<LogisticModel>(Predictors{Encoding(std::move(terms), std::vector<Coding>(3)), std::move(ranges)},
                                      Times{Times::Kind::visits, {}});
  model->is_score = true;
  // Table 3 of the paper that docs/panels.md cites: the constant, the three labs, and the cutoff.
  model->equations = {{{-0.051, -0.701, 0.002, 0.023}, {}, 0.496}, {{-0.042, -0.573, 0.002, 0.020}, {}, 0.488},
                      {{-0.039, -0.482, 0.001, 0.017}, {}, 0.501}, {{-0.031, -0.407, 0.001, 0.015}, {}, 0.497},
                      {{-0.033, -0.347, 0.001, 0.013}, {}, 0.507}, {{-0.031, -0.334, 0.001, 0.012}, {}, 0.503}};
  for (std::size_t months = 1; months <= model->equations.size(); ++months)
    model->horizons.push_back(static_cast<double>(months) * days_per_month);
  return model;
}

}  // namespace prognosa
