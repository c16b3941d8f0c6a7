#include "prognosa/tasks/fit_store.h"

#include "prognosa/base/checksums.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/base/saved_file.h"
#include "prognosa/base/text.h"
#include "prognosa/models/registry.h"

namespace prognosa {
namespace {

constexpr SavedFormat format{"prognosa-fit", 1, "fit of an unfinished study", "prognosa run, after deleting this file"};

/// Numbers are text, since JSON has no infinity.
Json table_to_json(const Table& table) {
  Json json{{"name", table.name}, {"columns", Json::array()}};
  for (const Column& column : table.columns) {
    Json& saved = json["columns"].emplace_back(
        Json{{"name", column.name}, {"is_text", column.is_text}, {"cells", Json::array()}});
    for (std::size_t row = 0; row < column.size(); ++row)
      saved["cells"].push_back(column.missing_at(row) ? Json() : Json(column.text_at(row)));
  }
  return json;
}

Table table_from_json(const Json& json) {
  Table table(json.at("name").get<std::string>());
  for (const Json& saved : json.at("columns")) {
    Column& column = table.columns.emplace_back(Column{.name = saved.at("name"), .is_text = saved.at("is_text")});
    for (const Json& cell : saved.at("cells")) {
      if (!column.is_text) {
        column.numbers.push_back(cell.is_null() ? missing : parse_number(cell.get<std::string>()).value());
      } else {
        column.codes.push_back(cell.is_null() ? no_level : static_cast<std::int32_t>(column.levels.size()));
        if (!cell.is_null()) column.levels.push_back(cell);
      }
    }
    require_intact(column.size() == table.rows(), "tables");
  }
  return table;
}

Fit read(const std::filesystem::path& file) {
  Fit fit;
  format.read(file.string(), [&](const Json& json) {
    fit.model = load_nested_model(json);
    for (const Json& table : json.at("tables")) fit.results.tables.push_back(table_from_json(table));
    for (const auto& [name, text] : json.at("chosen").items()) fit.chosen.set(name, text);
  });
  return fit;
}

void write(const Fit& fit, const std::filesystem::path& file) {
  Json json = format.start();
  json["family"] = fit.model->traits().family;
  json["model"] = fit.model->to_json();
  json["chosen"] = fit.chosen.values();
  json["tables"] = Json::array();
  for (const Table& table : fit.results.tables) json["tables"].push_back(table_to_json(table));
  write_files({{file, json.dump() + '\n'}});
}

}  // namespace

std::shared_ptr<const Model> FitStore::find(const std::string& key) {
  const std::scoped_lock lock(guard_);
  const auto found = models_.find(key);
  return found == models_.end() ? nullptr : found->second;
}

Fit FitStore::fit(const std::string& key, const std::function<Fit()>& make, const Context& context) {
  const std::filesystem::path file = folder_ / (sha256_of(identity_ + '\n' + key) + ".json");
  Fit made;
  if (!folder_.empty() && exists(file)) {
    made = read(file);
    context.note("it was fitted before the study was interrupted, and any warnings were given then.");
  } else {
    made = make();
    if (!folder_.empty()) write(made, file);
  }
  const std::scoped_lock lock(guard_);
  models_[key] = made.model;
  return made;
}

}  // namespace prognosa
