#pragma once

#include "prognosa/deployment/deployed_model.h"

// The bodies of the interface's requests, and their answers. web/openapi.json describes them.
namespace prognosa {

/// Refuses what is not a JSON object, or is nested deeper than any real request.
Json parse_body(std::string_view body);

std::string answer_predict(const DeployedModel& model, const Json& request);
std::string answer_prognosis(const DeployedModel& model, const Json& request);

}  // namespace prognosa
