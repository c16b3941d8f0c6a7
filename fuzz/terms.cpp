#include "prognosa/features/snapshot_table.h"
#include "small_cohort.h"
#include "target.h"

void prognosa::fuzz(std::string_view input) {
  const Cohort& cohort = small_cohort();
  const Terms terms = Terms::resolve({.formula = std::string(input)}, cohort);
  try {
    // A model file keeps its terms as this text.
    require(Formula::parse(terms.formula().text(), {}).terms.size() == terms.formula().terms.size());
  } catch (const InputError&) {
    require(false);
  }
  snapshot_table(terms, cohort, snapshot_points(cohort, all_rows(cohort.size()), {.grid = {0, 365}}));
}
