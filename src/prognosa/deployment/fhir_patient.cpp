#include "prognosa/deployment/fhir_patient.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/deployment/json_fields.h"

namespace prognosa {
namespace {

constexpr std::string_view ucum = "http://unitsofmeasure.org";

/// LOINC's answers for ECOG 0 to 4.
constexpr std::array ecog_answers{"LA9622-7", "LA9623-5", "LA9624-3", "LA9625-0", "LA9626-8"};

std::vector<std::string> codes_of(const Json& resource, std::string_view key) {
  std::vector<std::string> codes;
  if (const Json* found = member_of(resource, key))
    for_each_item(*found, "coding", [&](const Json& coding) {
      codes.push_back(text_in(coding, "system") + "|" + text_in(coding, "code"));
    });
  return codes;
}

bool has_code(const Json& resource, std::span<const std::string> wanted) {
  return std::ranges::any_of(codes_of(resource, "code"),
                             [&](const std::string& code) { return std::ranges::count(wanted, code) > 0; });
}

/// The day as it is written, where the record was made. Missing for a year or month alone.
double day_in(const Json& resource, std::string_view key) {
  const std::string text = text_in(resource, key);
  return text.size() < 10 ? missing : parse_date(text.substr(0, 10));
}

double start_of(const Json& resource, const std::string& prefix) {
  const Json* period = member_of(resource, prefix + "Period");
  return period != nullptr ? day_in(*period, "start")
                           : std::fmin(day_in(resource, prefix + "DateTime"), day_in(resource, prefix + "Instant"));
}

double index_date_in(const FhirMap& map, const FhirRecord& record) {
  if (map.index_conditions.empty())
    refuse("the model needs the patient's index date, and this service has no way to find it.");
  double earliest = infinity;
  for (const Json* condition : record.conditions) {
    const bool is_void = std::ranges::any_of(codes_of(*condition, "verificationStatus"), [](const std::string& code) {
      return code.ends_with("|refuted") || code.ends_with("|entered-in-error");
    });
    if (is_void || !has_code(*condition, map.index_conditions)) continue;
    if (is_missing(start_of(*condition, "onset")))
      refuse("the model needs the index date, and the condition has no full date of onset.");
    earliest = std::min(earliest, start_of(*condition, "onset"));
  }
  if (earliest == infinity)
    refuse("the model needs the index date, and the record has none of the conditions that give it.");
  return earliest;
}

double quantity_in(const Json& quantity, Field field, const std::string& model_unit) {
  std::string unit = text_in(
      quantity, text_in(quantity, "system") == ucum && member_of(quantity, "code") != nullptr ? "code" : "unit");
  if (unit == "1" || unit.starts_with('{')) unit.clear();  // UCUM's ways to say that there is none
  if (field.source.unit.empty()) field.source.unit = model_unit;
  if (unit.empty() != field.source.unit.empty())
    refuse("the unit of {} cannot be checked, since {} states none.", field.name,
           unit.empty() ? "the record" : "the model");
  return number_in(quantity, "value") * field.factor_from(unit);
}

double number_of(const Json& observation, const Field& field, const std::string& model_unit) {
  if (const Json* quantity = member_of(observation, "valueQuantity")) return quantity_in(*quantity, field, model_unit);
  for (const std::string& code : codes_of(observation, "valueCodeableConcept")) {
    const auto* answer =
        std::ranges::find_if(ecog_answers, [&](const char* own) { return code == fmt::format("{}|{}", loinc, own); });
    if (answer != ecog_answers.end()) return static_cast<double>(answer - ecog_answers.begin());
  }
  return number_in(observation, "valueInteger");
}

std::string level_of(const Json& observation) {
  const Json* coded = member_of(observation, "valueCodeableConcept");
  return coded == nullptr ? text_in(observation, "valueString") : text_in(*coded, "text");
}

using Observations = std::multimap<double, const Json*>;  ///< By their day.

/// One from the day after `today` is from another time zone.
Observations observations_of(const Field& field, std::span<const std::string> codes, const FhirRecord& record,
                             std::span<const char* const> statuses, double today) {
  Observations found;
  for (const Json* observation : record.observations) {
    if (!has_code(*observation, codes) || std::ranges::count(statuses, text_in(*observation, "status")) == 0) continue;
    const double day = start_of(*observation, "effective");
    if (is_missing(day)) refuse("a value of {} has no full date.", field.name);
    if (day <= today + 1) found.emplace(std::min(day, today), observation);
  }
  return found;
}

bool has_value(const Json& observation) {
  return std::ranges::any_of(observation.get_ref<const Json::object_t&>(),
                             [](const auto& member) { return member.first.starts_with("value"); });
}

/// Those that are final and have a value, from the first that the model can reach.
Observations standing_observations(const DeployedModel& model, const Field& field, std::span<const std::string> codes,
                                   const FhirRecord& record, Patient& patient) {
  const double today = patient.index_date + patient.at;
  Observations found = observations_of(field, codes, record, std::array{"final", "amended", "corrected"}, today);
  std::erase_if(found, [](const auto& entry) { return !has_value(*entry.second); });
  const bool is_fixed = field.kind == Field::Kind::value;
  if (is_fixed && !field.source.is_text) found.erase(found.upper_bound(patient.index_date), found.end());
  const auto unseen = found.upper_bound(is_fixed ? today : patient.index_date + model.looks_at(patient.at));
  if (unseen != found.begin() && (is_fixed || !field.uses_history))
    found.erase(found.begin(), found.lower_bound(std::prev(unseen)->first));
  if (is_fixed) return found;
  const double latest = found.empty() ? -infinity : found.rbegin()->first;
  const Observations pending = observations_of(field, codes, record, std::array{"preliminary"}, today);
  if (pending.lower_bound(latest) != pending.end())
    patient.notes.push_back(fmt::format("a newer value of {} is preliminary, and is left out", field.name));
  if (found.count(latest) > 1)
    patient.notes.push_back(fmt::format("{} is the mean of {} values of one day", field.name, found.count(latest)));
  return found;
}

void read_observed(const Field& field, const Observations& found, const std::string& unit, Patient& patient) {
  const bool is_fixed = field.kind == Field::Kind::value;
  if (is_fixed && field.source.is_text) {
    if (!found.empty() && !level_of(*found.rbegin()->second).empty())
      patient.values.emplace_back(&field, level_of(*found.rbegin()->second));
    return;
  }
  std::vector<Patient::Record> records;
  for (const auto& [day, observation] : found) {
    records.push_back({field.name, day - patient.index_date, number_of(*observation, field, unit)});
    if (is_missing(records.back().value))
      refuse("the value of {} on {} is not a number that can be read.", field.name, format_date(day));
  }
  if (!is_fixed) std::ranges::move(records, std::back_inserter(patient.measurements));
  if (is_fixed && !records.empty()) patient.values.emplace_back(&field, records.back().value);
}

/// The model's own spelling, which may be one letter.
std::string sex_in(const Json& patient, const Field& field) {
  const std::string gender = text_in(patient, "gender");
  if (gender != "male" && gender != "female") return "";
  return find_level(field.levels, gender.substr(0, 1)) == no_level ? gender : gender.substr(0, 1);
}

}  // namespace

Patient patient_from_fhir(const DeployedModel& model, const FhirMap& map, const FhirRecord& record, double date) {
  if (member_of(record.patient, "deceasedDateTime") != nullptr ||
      record.patient.value("deceasedBoolean", Json()) == true)
    refuse("the record says that the patient has died.");
  if (model.needs(Field::Kind::event))
    refuse("the model counts events, such as treatments, which this service is not sent.");
  Patient patient{.index_date = model.needs_index_date() ? index_date_in(map, record) : date};
  patient.at = date - patient.index_date;
  if (patient.at < 0) refuse("the index date is yet to come.");
  for (const Field& field : model.fields) {
    const bool is_fixed = field.kind == Field::Kind::value;
    if (const FhirMap::Observation where = map.find(field); !where.codes.empty()) {
      read_observed(field, standing_observations(model, field, where.codes, record, patient), where.unit, patient);
    } else if (is_fixed && field.source.is_text && (same_name(field.name, "sex") || same_name(field.name, "gender"))) {
      if (std::string sex = sex_in(record.patient, field); !sex.empty())
        patient.values.emplace_back(&field, std::move(sex));
    } else if (is_fixed && !field.source.is_text && same_name(field.name, "age")) {
      patient.values.emplace_back(&field, (patient.index_date - day_in(record.patient, "birthDate")) / days_per_year);
    } else {
      refuse("the model needs {}, and this service has no code for it.", field.name);
    }
  }
  return patient;
}

}  // namespace prognosa
