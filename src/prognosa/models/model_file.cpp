#include "prognosa/models/model_file.h"

#include <filesystem>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/saved_file.h"
#include "prognosa/base/text.h"
#include "prognosa/models/logistic/sap_model.h"
#include "prognosa/models/published/published_file.h"
#include "prognosa/models/registry.h"

namespace prognosa {
namespace {

constexpr SavedFormat format{"prognosa-model", 1, "model", "prognosa fit ... -o FILE"};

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

}  // namespace

std::string model_file_text(const SavedModel& saved) {
  Json json = format.start();
  json["family"] = saved.model->traits().family;
  json["provenance"] = saved.provenance.to_json();
  json["model"] = saved.model->to_json();
  json["profile"] = saved.profile.to_json();
  append_validations(saved.validations, json);
  return json.dump() + '\n';
}

bool is_built_in_model(const std::string& path) {
  return same_name(path, sap_name) && !std::filesystem::is_regular_file(path);
}

bool is_model_file(const std::string& path) {
  return is_built_in_model(path) || is_saved_file(path) || fold_case(path).ends_with(".toml");
}

SavedModel read_model_file(const std::string& file) {
  if (is_built_in_model(file)) return {sap_model()};
  if (is_model_file(file) && !is_saved_file(file)) {
    PublishedFile published = read_published_file(file);
    return {published.model, {}, std::move(published.validations)};
  }
  return parse_model(is_saved_file(file) ? read_file(file) : "", file);
}

SavedModel parse_model(std::string_view text, const std::string& name) {
  SavedModel saved;
  format.read_text(text, name, [&](const Json& json) {
    saved = {load_nested_model(json), Provenance::from_json(json.at("provenance")),
             parse_validations(json.value("validations", Json::array())), Profile::from_json(json.at("profile"))};
  });
  return saved;
}

std::string with_validations(const std::string& text, const Table& rows) {
  if (!is_saved_text(text)) return text + validations_as_toml(rows);
  Json json = Json::parse(text);
  append_validations(rows, json);
  return json.dump() + '\n';
}

}  // namespace prognosa
