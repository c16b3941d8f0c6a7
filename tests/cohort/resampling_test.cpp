#include "prognosa/cohort/resampling.h"

#include "support/support.h"

namespace prognosa {
namespace {

TEST(Folds, AreBalancedOnDeathsAndKeepCopiesTogether) {
  for_random_cases(30, [](Random& random) {
    Cohort cohort;
    for (int person = 0; person < 100; ++person) {
      const double event = random.below(5) == 0 ? 1 : 0;
      for (std::size_t copies = 1 + random.below(3); copies > 0; --copies) {
        cohort.ids.push_back(std::to_string(person));
        cohort.time.push_back(1);
        cohort.event.push_back(event);
      }
    }
    const std::size_t folds = 2 + random.below(9);
    const std::vector<std::int32_t> fold = draw_folds(cohort, all_rows(cohort.size()), folds, random);
    std::vector<double> people(folds);
    std::vector<double> deaths(folds);
    for (Row patient = 0; patient < cohort.size(); ++patient) {
      if (patient > 0 && cohort.ids[patient] == cohort.ids[patient - 1]) {
        EXPECT_EQ(fold[patient], fold[patient - 1]);
        continue;
      }
      people[fold[patient]] += 1;
      deaths[fold[patient]] += cohort.event[patient];
    }
    EXPECT_LE(std::ranges::max(people) - std::ranges::min(people), 1);
    EXPECT_LE(std::ranges::max(deaths) - std::ranges::min(deaths), 1);
  });
}

}  // namespace
}  // namespace prognosa
