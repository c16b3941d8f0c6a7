#pragma once

#include <optional>
#include <variant>

#include "prognosa/deployment/deployed_model.h"

namespace prognosa {

/// One patient as a form, a request or a health record tells of them: in the model's names and units.
struct Patient {
  struct Record {
    std::string name;
    double time;  ///< Days from the index date.
    double value = missing;
  };

  std::string id;
  double at = 0;  ///< The time of the risk.
  double index_date = missing;
  std::vector<std::pair<const Field*, std::variant<double, std::string>>> values;
  std::vector<Record> measurements;
  std::vector<Record> events;
  std::vector<std::string> notes;  ///< On how their records were read.
};

/// They have no outcomes, and each has one point: their `at`.
std::pair<Cohort, Points> cohort_of(const DeployedModel& model, std::span<const Patient> patients);

/// What the model reads of one patient of a cohort, up to `at`.
Patient patient_in(const DeployedModel& model, const Cohort& cohort, Row patient, double at);

/// `inputs`: name, value or level, unit, time, and status: `ok`, `missing`, `stale`, `out of range`, both, or `unknown
/// level`. An event's value is its count.
Table input_table(const DeployedModel& model, const Patient& patient, double freshness);

}  // namespace prognosa
