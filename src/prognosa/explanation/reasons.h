#pragma once

#include "prognosa/models/model.h"
#include "prognosa/models/profile.h"

namespace prognosa {

/// How much lower a patient's risk would be if this input alone were the typical patient's.
struct Reason {
  std::string input;
  std::string value;
  std::string typical;
  double difference;
};

/// For each point, the inputs that make a difference, the greatest rise first. Empty if the profile is.
std::vector<std::vector<Reason>> reasons_for(const std::shared_ptr<const Model>& model, const Profile& profile,
                                             const Cohort& cohort, const Points& points, double horizon,
                                             double freshness);

/// The first few that raise the risk, as in `albumin 2.4 (typical 3.7); ecog 3 (typical 1)`.
std::string main_reasons(std::span<const Reason> reasons);

}  // namespace prognosa
