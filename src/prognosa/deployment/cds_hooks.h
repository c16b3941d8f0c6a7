#pragma once

#include "prognosa/deployment/cautious_risks.h"
#include "prognosa/deployment/fhir_map.h"

// The `patient-view` service of CDS Hooks 2.0 (https://cds-hooks.hl7.org/2.0/).
namespace prognosa {

/// The client left out something that the service asked it to prefetch. The service never fetches.
struct PrefetchMissing : InputError {
  using InputError::InputError;
};

/// The model's entry in discovery.
Json cds_service(const DeployedModel& model, const FhirMap& map);

/// One card: the risk, or why there is none. Refuses a request that breaks the specification or mixes patients.
Json cds_response(const DeployedModel& model, const FhirMap& map, const Json& request, const Screening& plan);

}  // namespace prognosa
