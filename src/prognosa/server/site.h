#pragma once

#include <mutex>

#include "prognosa/deployment/cds_hooks.h"
#include "prognosa/server/access.h"

namespace prognosa {

/// Everything that `serve` answers. It keeps nothing between requests.
struct Site {
  /// From any thread.
  HttpResponse answer(const HttpRequest& request) const;

  std::vector<DeployedModel> models;  ///< Their names are fit for a path.
  bool is_demo = false;
  Access access;
  FhirMap fhir;
  std::function<Screening(const DeployedModel&)> screening;

  /// The model's list as JSON, from the files as they now are. Empty if the server has no cohort.
  std::function<std::string(const DeployedModel&)> make_list;
  mutable std::mutex making_list;
};

}  // namespace prognosa
