#pragma once

#include "prognosa/base/json.h"
#include "prognosa/stats/binned.h"

namespace prognosa {

/// What a model's patients were like, as a group: the typical patient of its reasons, and the yardstick of drift.
struct Profile {
  /// The snapshots of one time, one a patient.
  struct Time {
    double at = 0;
    std::size_t patients = 0;
    std::vector<Binned> inputs;
    Binned risk;

    const Binned* find(std::string_view input) const;
  };

  static Profile from_json(const Json& json);
  Json to_json() const;

  /// There must be some time.
  std::size_t nearest(double at) const;

  double horizon = missing;  ///< Of the risks.
  std::vector<Time> times;   ///< None if the patients were too few, or the model was typed in.
};

}  // namespace prognosa
