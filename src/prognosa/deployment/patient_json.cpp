#include "prognosa/deployment/patient_json.h"

#include <cmath>
#include <set>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/deployment/json_fields.h"

namespace prognosa {
namespace {

constexpr double longest_time = 200 * days_per_year;

[[noreturn]] void refuse_name(const DeployedModel& model, const std::string& name, Field::Kind kind) {
  constexpr std::array homes{"values", "measurements", "events"};
  std::vector<std::string> known;
  for (const Field& field : model.fields) {
    if (same_name(field.name, name))
      refuse("'{}' goes under {}.", name, homes.at(static_cast<std::size_t>(field.kind)));
    if (field.kind == kind) known.push_back(field.name);
  }
  refuse("the model does not use '{}'.{}", name, suggest(name, known));
}

double date_in(const Json& object, std::string_view key) {
  const std::string text = text_in(object, key);
  return text.empty() ? missing : within(key, [&] { return parse_date(text); });
}

/// From `date`, or from the days under `key`.
double time_in(const Json& object, std::string_view key, double index_date) {
  const double date = date_in(object, "date");
  const Json* days = member_of(object, key);
  if (is_missing(date) == (days == nullptr)) refuse("give either date, or {} in days from the index date.", key);
  if (days != nullptr) return within(key, [&] { return parse_days(*days); });
  if (is_missing(index_date)) refuse("a date needs the patient's index_date.");
  return date - index_date;
}

void read_values(const DeployedModel& model, const Json& values, Patient& patient) {
  if (!values.is_object()) refuse("it must be an object, such as {{\"age\": 70}}.");
  for (const auto& [name, value] : values.items()) {
    const Field* field = model.find(name, Field::Kind::value);
    if (field == nullptr) refuse_name(model, name, Field::Kind::value);
    if (value.is_null()) continue;
    if (!field->source.is_text) {
      patient.values.emplace_back(field, number_in(values, name));
    } else if (value.is_structured()) {
      refuse("{} must be one of {}.", name, join_some(field->levels, ", "));
    } else if (std::string level = value.is_string() ? text_in(values, name) : value.dump(); !is_missing_code(level)) {
      patient.values.emplace_back(field, std::move(level));
    }
  }
}

/// Codes such as E11 are alike by nature, and have a digit by their second place.
bool is_misspelt(const DeployedModel& model, const std::string& name) {
  return name.find_first_of("0123456789") > 1 && std::ranges::any_of(model.fields, [&](const Field& field) {
           return field.kind == Field::Kind::event &&
                  suggest(name, std::span(&field.name, 1)).starts_with(" Did you mean");
         });
}

/// An exact repeat counts once, as it does in a file. A group's name may stand for several of its codes.
void drop_repeats(const DeployedModel& model, std::vector<Patient::Record>& records) {
  std::set<std::tuple<std::string, double, double>> seen;
  std::erase_if(records, [&](const Patient::Record& record) {
    const Field* field = model.find(record.name, Field::Kind::event);
    return (field == nullptr || field->codes.codes.empty()) &&
           !seen.emplace(record.name, record.time, is_missing(record.value) ? 0 : record.value).second;
  });
}

void read_records(const DeployedModel& model, const Json& json, Patient& patient) {
  for_each_item(json, "measurements", [&](const Json& record) {
    static const std::vector<std::string> keys{"name", "value", "unit", "date", "time"};
    require_keys(record, keys);
    const Field* field = model.find(text_in(record, "name"), Field::Kind::measurement);
    if (field == nullptr) refuse_name(model, text_in(record, "name"), Field::Kind::measurement);
    const double value = number_in(record, "value") * field->factor_from(text_in(record, "unit"));
    if (!std::isfinite(value)) refuse("it needs a value.");
    patient.measurements.push_back({field->name, time_in(record, "time", patient.index_date), value});
  });
  if (model.needs(Field::Kind::event) && member_of(json, "events") == nullptr)
    refuse("the model counts events, and none are given. If the patient has had none, give \"events\": [].");
  const bool takes_codes =
      std::ranges::any_of(model.fields, [](const Field& field) { return !field.codes.codes.empty(); });
  for_each_item(json, "events", [&](const Json& record) {
    static const std::vector<std::string> keys{"name", "date", "time"};
    require_keys(record, keys);
    const std::string name = text_in(record, "name");
    const Field* field = model.find(name, Field::Kind::event);
    if (field == nullptr && (!takes_codes || name.empty() || is_misspelt(model, name)))
      refuse_name(model, name, Field::Kind::event);
    patient.events.push_back({field == nullptr ? name : field->name, time_in(record, "time", patient.index_date)});
  });
}

}  // namespace

double parse_days(const Json& json) {
  if (!json.is_string() && !json.is_number()) refuse("it must be a number of days, or text such as \"6m\".");
  const double days = json.is_string() ? parse_duration(json.get<std::string>()) : json.get<double>();
  if (!(std::abs(days) <= longest_time)) refuse("it must be within 200 years.");
  return days;
}

Patient parse_patient(const DeployedModel& model, const Json& json) {
  static const std::vector<std::string> keys{"id", "index_date", "date", "at", "values", "measurements", "events"};
  require_keys(json, keys);
  const Json* id = member_of(json, "id");
  Patient patient{.id = id != nullptr && id->is_number() ? id->dump() : text_in(json, "id"),
                  .index_date = date_in(json, "index_date")};
  if (is_missing(patient.index_date) && member_of(json, "at") == nullptr && !model.needs_index_date())
    patient.index_date = date_in(json, "date");
  patient.at = time_in(json, "at", patient.index_date);
  if (patient.at < 0) refuse("the date of the risk is before the index date.");
  if (const Json* values = member_of(json, "values")) within("values", [&] { read_values(model, *values, patient); });
  read_records(model, json, patient);
  drop_repeats(model, patient.measurements);
  drop_repeats(model, patient.events);
  return patient;
}

Json patient_to_json(const Patient& patient) {
  const auto date_of = [&](double time) { return format_date(std::floor(patient.index_date + time)); };
  Json json{{"id", patient.id},         {"index_date", date_of(0)},      {"date", date_of(patient.at)},
            {"values", Json::object()}, {"measurements", Json::array()}, {"events", Json::array()}};
  for (const auto& entry : patient.values)
    std::visit([&](const auto& value) { json["values"][entry.first->name] = value; }, entry.second);
  for (const Patient::Record& record : patient.measurements)
    json["measurements"].push_back({{"name", record.name}, {"date", date_of(record.time)}, {"value", record.value}});
  for (const Patient::Record& record : patient.events)
    json["events"].push_back({{"name", record.name}, {"date", date_of(record.time)}});
  return json;
}

}  // namespace prognosa
