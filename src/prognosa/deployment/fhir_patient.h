#pragma once

#include "prognosa/deployment/fhir_map.h"
#include "prognosa/deployment/patient.h"

namespace prognosa {

/// FHIR R4 resources of one patient.
struct FhirRecord {
  const Json& patient;
  std::vector<const Json*> observations;
  std::vector<const Json*> conditions;
};

/// The patient on `date`. Where the model cannot be told what it needs, the refusal says why, for a clinician.
Patient patient_from_fhir(const DeployedModel& model, const FhirMap& map, const FhirRecord& record, double date);

}  // namespace prognosa
