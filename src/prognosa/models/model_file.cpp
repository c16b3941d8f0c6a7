#include "prognosa/models/model_file.h"

#include <filesystem>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/text.h"
#include "prognosa/base/version.h"
#include "prognosa/models/logistic/sap_model.h"
#include "prognosa/models/published/published_file.h"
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

Table parse_validations(const Json& rows) {
  Table table("validations");
  for (const Json& row : rows) {
    Cells cells;
    for (const auto& [name, value] : row.get_ref<const Json::object_t&>()) {
      cells.push_back(value.is_string() ? Cell(name, value.get<std::string>()) : Cell(name, number_or(value, missing)));
    }
    table.add_row(cells);
  }
  return table;
}

void append_validations(const Table& rows, Json& file) {
  for (std::size_t row = 0; row < rows.rows(); ++row) {
    Json& saved = file["validations"].emplace_back();
    for (const Column& column : rows.columns)
      saved[column.name] = column.is_text ? Json(column.text_at(row)) : Json(column.numbers[row]);
  }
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
  append_validations(saved.validations, json);
  return json.dump() + '\n';
}

bool is_fitted_model_file(const std::string& path) {
  const std::string start = read_file(path, 256);
  return trim(std::string_view(start).substr(start.starts_with("\xEF\xBB\xBF") ? 3 : 0)).starts_with('{');
}

bool is_built_in_model(const std::string& path) {
  return same_name(path, sap_name) && !std::filesystem::is_regular_file(path);
}

bool is_model_file(const std::string& path) {
  return is_built_in_model(path) || is_fitted_model_file(path) || fold_case(path).ends_with(".toml");
}

SavedModel read_model_file(const std::string& file) {
  if (is_built_in_model(file)) return {sap_model()};
  if (!is_model_file(file)) refuse_other_file(file);
  if (!is_fitted_model_file(file)) {
    PublishedFile published = read_published_file(file);
    return {published.model, {}, std::move(published.validations)};
  }
  const Json json = Json::parse(read_file(file), nullptr, false);
  if (json.is_discarded()) refuse("{} is not a whole model: it is cut short or damaged. Fit the model again.", file);
  if (!json.contains("format") || json["format"] != format_name) refuse_other_file(file);
  if (json.contains("format_version") && json["format_version"].is_number() &&
      json["format_version"] > format_version) {
    refuse("{} is a model from a later prognosa, in format {}. Update prognosa to read it.", file,
           json["format_version"].dump());
  }
  try {
    return {find_family(json.at("family").get<std::string>(), FamilyUse::loading).load(json.at("model")),
            parse_provenance(json.at("provenance")), parse_validations(json.value("validations", Json::array()))};
  } catch (const std::exception& error) {
    refuse("{} is a damaged model ({}). Fit the model again.", file, error.what());
  }
}

std::string with_validations(const std::string& path, const Table& rows) {
  if (!is_fitted_model_file(path)) return read_file(path) + validations_as_toml(rows);
  Json json = Json::parse(read_file(path));
  append_validations(rows, json);
  return json.dump() + '\n';
}

}  // namespace prognosa
