#include "prognosa/server/site.h"

#include <nlohmann/json.hpp>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/base/version.h"
#include "prognosa/server/pages.h"
#include "prognosa/server/requests.h"

namespace prognosa {
namespace {

HttpResponse json_response(const Json& json) {
  return {.body = json.dump(-1, ' ', false, Json::error_handler_t::replace)};
}

HttpResponse only(std::string_view method, const HttpRequest& request, const std::function<HttpResponse()>& answer) {
  if (request.method == method) return answer();
  HttpResponse refusal = HttpResponse::error(405, fmt::format("this takes {}.", method));
  refusal.headers.emplace_back("Allow", method);
  return refusal;
}

/// A browser asks before it lets another site send this type, which a form cannot.
HttpResponse posted(const HttpRequest& request, const std::function<HttpResponse(const Json&)>& answer) {
  return only("POST", request, [&] {
    if (!same_name(trim(request.content_type.substr(0, request.content_type.find(';'))), "application/json"))
      return HttpResponse::error(415, "send Content-Type: application/json.");
    return answer(parse_body(request.body));
  });
}

HttpResponse list_of(const Site& site, const DeployedModel& model, const HttpRequest& request) {
  if (auto refusal = site.access.check_token(request)) return *refusal;
  if (!site.make_list) return HttpResponse::error(404, "this server has no cohort. Start it with --cohort.");
  const std::unique_lock turn(site.making_list, std::try_to_lock);  // so that lists cannot take every thread
  if (!turn) return HttpResponse::error(429, "a list is being made. Ask again in a moment.");
  try {
    return {.body = site.make_list(model)};
  } catch (const InputError& error) {
    return HttpResponse::error(409, error.what());
  }
}

Json overview(const Site& site) {
  Json models = Json::array();
  for (const DeployedModel& model : site.models) models.push_back(model.description());
  return {{"models", models},
          {"date", format_date(site.screening(site.models.front()).date)},
          {"has_list", static_cast<bool>(site.make_list)},
          {"is_demo", site.is_demo}};
}

Json discovery(const Site& site) {
  Json services = Json::array();
  for (const DeployedModel& model : site.models) services.push_back(cds_service(model, site.fhir));
  return {{"services", services}};
}

HttpResponse route(const Site& site, const HttpRequest& request) {
  const auto get = [&](const std::function<HttpResponse()>& answer) { return only("GET", request, answer); };
  if (auto page = find_page(request.path)) return get([&] { return *page; });
  if (request.path == "/health") return get([] { return json_response({{"status", "ok"}, {"version", version}}); });
  if (auto refusal = site.access.guards_everything ? site.access.check_token(request) : std::nullopt) return *refusal;
  if (request.path == "/models") return get([&] { return json_response(overview(site)); });
  if (request.path == "/cds-services") return get([&] { return json_response(discovery(site)); });

  std::vector<std::string_view> parts = split(request.path, '/');
  const auto model = parts.size() == 3 || parts.size() == 4
                         ? std::ranges::find(site.models, parts[2], &DeployedModel::name)
                         : site.models.end();
  if (model != site.models.end()) {
    const std::string route = fmt::format("{}/{}/{}", parts[0], parts[1], parts.size() == 4 ? parts[3] : "");
    if (route == "/models/") return get([&] { return json_response(model->description()); });
    if (route == "/models/worklist") return get([&] { return list_of(site, *model, request); });
    if (route == "/models/predict")
      return posted(request, [&](const Json& body) { return HttpResponse{.body = answer_predict(*model, body)}; });
    if (route == "/models/prognosis")
      return posted(request, [&](const Json& body) { return HttpResponse{.body = answer_prognosis(*model, body)}; });
    if (route == "/cds-services/")
      return posted(request, [&](const Json& body) {
        return json_response(cds_response(*model, site.fhir, body, site.screening(*model)));
      });
  }
  return HttpResponse::error(404, "there is nothing here. /models lists the models, and /openapi.json the paths.");
}

HttpResponse preflight() {
  return {.status = 204,
          .headers = {{"Access-Control-Allow-Methods", "GET, POST"},
                      {"Access-Control-Allow-Headers", "Authorization, Content-Type"}}};
}

}  // namespace

HttpResponse Site::answer(const HttpRequest& request) const {
  if (auto refusal = access.check_source(request)) return *refusal;
  const bool is_shared = access.is_listed_origin(request.origin);
  HttpResponse response;
  try {
    response = is_shared && request.method == "OPTIONS" ? preflight() : route(*this, request);
  } catch (const PrefetchMissing& error) {
    response = HttpResponse::error(412, error.what());
  } catch (const InputError& error) {
    response = HttpResponse::error(400, error.what());
  }
  if (is_shared) response.headers.emplace_back("Access-Control-Allow-Origin", request.origin);
  return response;
}

}  // namespace prognosa
