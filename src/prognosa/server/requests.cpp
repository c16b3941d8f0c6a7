#include "prognosa/server/requests.h"

#include <set>

#include "prognosa/deployment/json_fields.h"
#include "prognosa/deployment/patient_json.h"
#include "prognosa/deployment/prognosis.h"
#include "prognosa/report/data_formats.h"

namespace prognosa {
namespace {

constexpr int deepest = 32;
constexpr std::size_t most_keys = 1000;  // an ordered object is searched for each new one
constexpr std::size_t most_rows = 100'000;
constexpr std::size_t most_shown = 24;

/// Before any is built, since a document's size alone bounds neither its depth nor the time of its keys.
void require_modest(std::string_view body) {
  std::vector<std::size_t> keys{0};
  bool is_quoted = false;
  for (std::size_t i = 0; i < body.size(); ++i) {
    const char c = body[i];
    i += is_quoted && c == '\\' ? 1 : 0;
    is_quoted = is_quoted != (c == '"');
    if (is_quoted) continue;
    if (c == '{' || c == '[') keys.push_back(0);
    if ((c == '}' || c == ']') && keys.size() > 1) keys.pop_back();
    if (keys.size() > deepest + 1) refuse("the body is nested over {} deep.", deepest);
    if (c == ':' && ++keys.back() > most_keys) refuse("an object has over {} keys.", most_keys);
  }
}

PrognosisPlan plan_in(const DeployedModel& model, const Json& request) {
  std::set<double> horizons;
  for_each_item(request, "horizons", [&](const Json& horizon) {
    if (!(*horizons.insert(parse_days(horizon)).first > 0)) refuse("it must be above 0.");
  });
  PrognosisPlan plan{horizons.empty() ? model.horizons : std::vector(horizons.begin(), horizons.end())};
  if (const Json* age = member_of(request, "max_age"))
    plan.freshness = within("max_age", [&] { return parse_days(*age); });
  return plan;
}

Patient one_patient(const DeployedModel& model, const Json& request) {
  const Json* patient = member_of(request, "patient");
  if (patient == nullptr) refuse("the request has no patient.");
  return within("patient", [&] { return parse_patient(model, *patient); });
}

Change change_in(const DeployedModel& model, const Json& json) {
  require_keys(json, {"name", "set", "add"});
  const std::string name = text_in(json, "name");
  const Json* set = member_of(json, "set");
  if ((set == nullptr) == (member_of(json, "add") == nullptr)) refuse("give either set or add.");
  if (std::ranges::none_of(model.fields, [&](const Field& field) { return same_name(field.name, name); }))
    refuse("the model does not use '{}'.", name);
  return {name, set == nullptr,
          set != nullptr && set->is_string() ? text_in(json, "set")
                                             : fmt::to_string(number_in(json, set == nullptr ? "add" : "set"))};
}

}  // namespace

Json parse_body(std::string_view body) {
  require_modest(body);
  Json json = Json::parse(body, nullptr, false);
  if (!json.is_object()) refuse("the body is not a JSON object in UTF-8.");
  return json;
}

std::string answer_predict(const DeployedModel& model, const Json& request) {
  static const std::vector<std::string> keys{"patient", "patients", "horizons", "max_age"};
  require_keys(request, keys);
  const PrognosisPlan plan = plan_in(model, request);
  std::vector<Patient> patients;
  for_each_item(request, "patients", [&](const Json& json) {
    if ((patients.size() + 1) * std::max(plan.horizons.size(), model.fields.size() / 10) > most_rows)
      refuse("the request is too large. Send fewer patients at once.");
    patients.push_back(parse_patient(model, json));
  });
  if (!patients.empty() && request.contains("patient")) refuse("give either patient or patients.");
  if (patients.empty()) patients.push_back(one_patient(model, request));
  if (plan.horizons.size() > most_rows) refuse("there are too many horizons.");
  for (std::size_t i = 0; i < patients.size(); ++i) {
    if (patients[i].id.empty()) patients[i].id = fmt::to_string(i + 1);
  }
  std::deque<Table> tables;
  tables.push_back(predictions_for(model, patients, plan));
  return to_json_text(tables);
}

std::string answer_prognosis(const DeployedModel& model, const Json& request) {
  require_keys(request, {"patient", "horizons", "max_age", "what_if"});
  PrognosisPlan plan = plan_in(model, request);
  if (plan.horizons.size() > most_shown) refuse("give at most {} horizons.", most_shown);
  for_each_item(request, "what_if", [&](const Json& json) {
    if (plan.what_if.size() == most_shown) refuse("give at most {} changes.", most_shown);
    plan.what_if.push_back(change_in(model, json));
  });
  return to_json_text(prognosis_of(model, one_patient(model, request), plan));
}

}  // namespace prognosa
