#include "prognosa/deployment/cds_hooks.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/deployment/cautious_risks.h"
#include "prognosa/deployment/fhir_patient.h"
#include "prognosa/deployment/json_fields.h"
#include "prognosa/explanation/reasons.h"

namespace prognosa {
namespace {

Json prefetch_of(const DeployedModel& model, const FhirMap& map) {
  Json templates{{"patient", "Patient/{{context.patientId}}"}};
  std::vector<std::string> codes;
  for (const Field& field : model.fields) std::ranges::move(map.find(field).codes, std::back_inserter(codes));
  if (!codes.empty()) templates["observations"] = "Observation?patient={{context.patientId}}&code=" + join(codes, ",");
  if (model.needs_index_date() && !map.index_conditions.empty())
    templates["conditions"] = "Condition?patient={{context.patientId}}&code=" + join(map.index_conditions, ",");
  return templates;
}

void require_own(const Json& resource, const std::string& patient_id) {
  const Json* subject = member_of(resource, "subject");
  const std::string reference = subject == nullptr ? "" : text_in(*subject, "reference");
  const std::size_t place = reference.rfind("Patient/");
  if (place != std::string::npos && split(std::string_view(reference).substr(place), '/').at(1) != patient_id)
    refuse("it is of another patient than the context's.");
}

std::vector<const Json*> resources_in(const Json& prefetch, std::string_view key, std::string_view type,
                                      const std::string& patient_id) {
  const Json* bundle = member_of(prefetch, key);
  if (bundle == nullptr) return {};
  bool is_whole = text_in(*bundle, "resourceType") == "Bundle";
  for_each_item(*bundle, "link", [&](const Json& link) { is_whole &= text_in(link, "relation") != "next"; });
  if (!is_whole) throw PrefetchMissing(fmt::format("prefetch.{} must be one whole Bundle, with no next page.", key));
  std::vector<const Json*> resources;
  within(key, [&] {
    for_each_item(*bundle, "entry", [&](const Json& entry) {
      const Json* resource = member_of(entry, "resource");
      if (resource == nullptr || text_in(*resource, "resourceType") != type) return;
      require_own(*resource, patient_id);
      resources.push_back(resource);
    });
  });
  return resources;
}

FhirRecord record_in(const Json& request, const Json& templates) {
  if (text_in(request, "hook") != "patient-view") refuse("hook must be patient-view.");
  const Json* context = member_of(request, "context");
  const std::string id = context == nullptr ? "" : text_in(*context, "patientId");
  if (id.empty() || text_in(request, "hookInstance").empty())
    refuse("the request needs hookInstance and context.patientId.");
  const Json* prefetch = member_of(request, "prefetch");
  for (const auto& entry : templates.items()) {
    if (prefetch == nullptr || !prefetch->contains(entry.key()))
      throw PrefetchMissing(fmt::format("prefetch.{} is needed, since the service fetches nothing.", entry.key()));
  }
  const Json* patient = member_of(*prefetch, "patient");
  if (patient == nullptr || text_in(*patient, "resourceType") != "Patient")
    throw PrefetchMissing("prefetch.patient must be a Patient.");
  if (member_of(*patient, "id") != nullptr && text_in(*patient, "id") != id)
    refuse("prefetch.patient is not the context's patient.");
  return {*patient, resources_in(*prefetch, "observations", "Observation", id),
          resources_in(*prefetch, "conditions", "Condition", id)};
}

/// Names and units come from files and requests, and must stay text.
std::string as_markdown(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\`*_[]<>#|~&!:@").find(c) != std::string_view::npos) escaped += '\\';
    escaped += c == '\n' || c == '\r' ? ' ' : c;
  }
  return escaped;
}

std::string in_hundred(double risk) {
  if (risk < 0.015) return "1 or fewer";
  return risk > 0.985 ? "99 or more" : fmt::format("about {:.0f}", 100 * risk);
}

struct Card {
  std::string summary;
  std::vector<std::string> paragraphs;
  bool is_high = false;
};

Card no_risk(std::string_view why) {
  return {"No risk of death can be given for this patient, which does not mean that it is low",
          {fmt::format("There is no risk because {}", why)}};
}

Card card_for(const DeployedModel& model, const Patient& patient, const Screening& plan) {
  const auto [cohort, point] = cohort_of(model, std::span(&patient, 1));
  const CautiousRisk risk = cautious_risks(model, cohort, point, plan).front();
  if (is_missing(risk.risk)) return no_risk(risk.note + ".");
  Card card{
      fmt::format("Of 100 people like this, {} die within {}", in_hundred(risk.risk), spell_duration(plan.horizon)),
      {},
      risk.risk >= plan.threshold};
  const std::string interval =
      is_missing(risk.lower) ? ""
                             : fmt::format(" (95% interval {:.1f}% to {:.1f}%)", 100 * risk.lower, 100 * risk.upper);
  card.paragraphs.push_back(
      fmt::format("The risk on {} is {:.1f}%{}.", format_date(plan.date), 100 * risk.risk, interval));
  if (const std::string reasons =
          main_reasons(reasons_for(model.model, model.profile, cohort, point, plan.horizon, plan.freshness).front());
      !reasons.empty())
    card.paragraphs.push_back(fmt::format("It is raised by {}.", reasons));
  const Table inputs = input_table(model, patient, plan.freshness);
  std::vector<std::string> told;
  for (Row row = 0; row < inputs.rows(); ++row) {
    const Column& values = inputs.at("value");
    std::vector<std::string> words{inputs.at("name").text_at(row), inputs.at("level").text_at(row)};
    if (!values.missing_at(row))
      words.insert(words.end(), {fmt::format("{:.4g}", values.numbers[row]), inputs.at("unit").text_at(row)});
    if (!inputs.at("time").missing_at(row))
      words.push_back("on " + format_date(patient.index_date + inputs.at("time").numbers[row]));
    if (const std::string status = inputs.at("status").text_at(row); status != "ok")
      words.push_back("(" + status + ")");
    std::erase(words, "");
    told.push_back(join(words, " "));
  }
  if (model.needs_index_date()) told.push_back("index date " + format_date(patient.index_date));
  card.paragraphs.push_back(fmt::format("The inputs are {}.", join(told, "; ")));
  if (!risk.note.empty()) card.paragraphs.push_back(fmt::format("Note that {}.", risk.note));
  for (const std::string& note : patient.notes) card.paragraphs.push_back(fmt::format("Note that {}.", note));
  return card;
}

}  // namespace

Json cds_service(const DeployedModel& model, const FhirMap& map) {
  return {{"hook", "patient-view"},
          {"id", model.name},
          {"title", fmt::format("Near-term survival ({})", model.name)},
          {"description", fmt::format("The risk of death from a {} model. {}", model.traits.family, not_a_device)},
          {"prefetch", prefetch_of(model, map)}};
}

Json cds_response(const DeployedModel& model, const FhirMap& map, const Json& request, const Screening& plan) {
  const FhirRecord record = record_in(request, prefetch_of(model, map));
  Card card;
  try {
    card = card_for(model, patient_from_fhir(model, map, record, plan.date), plan);
  } catch (const InputError& error) {
    card = no_risk(error.what());
  }
  card.paragraphs.insert(card.paragraphs.end(), {model.validation_text(), std::string(not_a_device)});
  std::ranges::transform(card.paragraphs, card.paragraphs.begin(), as_markdown);
  const Json made{{"summary", card.summary},
                  {"detail", join(card.paragraphs, "\n\n")},
                  {"indicator", card.is_high ? "warning" : "info"},
                  {"source", {{"label", "prognosa: " + model.name}}}};
  return {{"cards", Json::array({made})}};
}

}  // namespace prognosa
