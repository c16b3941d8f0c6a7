#pragma once

#include "prognosa/deployment/patient.h"

// A patient as the HTTP interface spells one.
namespace prognosa {

/// Refuses a name that the model does not know, since a misspelt event would count as none.
Patient parse_patient(const DeployedModel& model, const Json& json);

Json patient_to_json(const Patient& patient);

/// A number of days, or text such as `6m`.
double parse_days(const Json& json);

}  // namespace prognosa
