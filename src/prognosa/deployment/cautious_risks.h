#pragma once

#include "prognosa/deployment/deployed_model.h"

namespace prognosa {

/// How a list or a card picks patients out.
struct Screening {
  double date;
  double horizon;
  double threshold;
  double freshness;
};

struct CautiousRisk {
  double risk = missing;
  double lower = missing;
  double upper = missing;
  std::string note;
};

/// The risks that go out with nobody to check the inputs, where absent data must never read as good news. A stale
/// value counts as missing. There is no risk if every measurement is, or if that takes it from over the threshold to
/// under.
std::vector<CautiousRisk> cautious_risks(const DeployedModel& model, const Cohort& cohort, const Points& points,
                                         const Screening& screening);

}  // namespace prognosa
