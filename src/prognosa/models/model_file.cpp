#include "prognosa/models/model_file.h"

#include <nlohmann/json.hpp>

#include "prognosa/base/text.h"
#include "prognosa/base/version.h"
#include "prognosa/models/registry.h"

namespace prognosa {
namespace {

constexpr std::string_view format_name = "prognosa-model";
constexpr int format_version = 1;

// As text, since many readers of JSON round a number of 64 bits.
std::string digest_text(std::uint64_t digest) { return fmt::format("{:016x}", digest); }
std::uint64_t parse_digest(const Json& json) { return std::stoull(json.get<std::string>(), nullptr, 16); }

Provenance parse_provenance(const Json& json) {
  Provenance provenance{.file_digest = parse_digest(json.at("file_digest")),
                        .training_digest = parse_digest(json.at("training_digest"))};
  if (!json.at("where").is_null()) provenance.where = Condition::parse(json.at("where").get<std::string>());
  for (const auto& [name, text] : json.at("options").items()) provenance.settings.set(name, text);
  return provenance;
}

[[noreturn]] void refuse_other_file(std::string_view file) {
  refuse("{} is not a model. Make one with 'prognosa fit ... -o FILE'.", file);
}

}  // namespace

std::string model_file_text(const SavedModel& saved) {
  const Provenance& provenance = saved.provenance;
  Json json{{"format", format_name},
            {"format_version", format_version},
            {"family", saved.model->traits().family},
            {"provenance",
             {{"prognosa", version},
              {"options", provenance.settings.values()},
              {"where", provenance.where ? Json(provenance.where->text()) : Json()},
              {"file_digest", digest_text(provenance.file_digest)},
              {"training_digest", digest_text(provenance.training_digest)}}}};
  json["model"] = saved.model->to_json();
  return json.dump() + '\n';
}

bool is_model_file(const std::string& path) {
  const std::string start = read_file(path, 256);
  return trim(std::string_view(start).substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0)).starts_with('{');
}

SavedModel parse_model_file(std::string_view text, std::string_view file) {
  const Json json = Json::parse(text, nullptr, false);
  if (json.is_discarded()) refuse("{} is not a whole model: it is cut short or damaged. Fit the model again.", file);
  if (!json.contains("format") || json["format"] != format_name) refuse_other_file(file);
  if (json.contains("format_version") && json["format_version"].is_number() &&
      json["format_version"] > format_version) {
    refuse("{} is a model from a later prognosa, in format {}. Update prognosa to read it.", file,
           json["format_version"].dump());
  }
  try {
    return {find_family(json.at("family").get<std::string>()).load(json.at("model")),
            parse_provenance(json.at("provenance"))};
  } catch (const std::exception& error) {
    refuse("{} is a damaged model ({}). Fit the model again.", file, error.what());
  }
}

SavedModel read_model_file(const std::string& path) {
  if (!is_model_file(path)) refuse_other_file(path);
  return parse_model_file(read_file(path), path);
}

}  // namespace prognosa
