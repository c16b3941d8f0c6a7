#include "prognosa/tasks/study_file.h"

#include <algorithm>
#include <filesystem>

#include "prognosa/base/text.h"
#include "prognosa/base/toml_file.h"
#include "prognosa/cohort/charlson.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study_record.h"
#include "prognosa/tasks/validation.h"

namespace prognosa {
namespace {

const Option<std::string> title_key{{"title", "TEXT", "", "The report's title."}, value::text};
const Option<std::string> data_key{{"data", "PATH", "", "The cohort."}, value::text};
const Option<std::string> name_key{{"name", "TEXT", "", "What results call the model."}, value::text};
const Option<std::string> family_key{{"family", "MODEL", "", "The kind of model."}, value::text};

class StudyReader {
 public:
  explicit StudyReader(const std::string& path) : file_(path) {}

  /// All but its models.
  Study read_top() const {
    const toml::table& document = file_.root;
    OptionList known{&title_key, &data_key, &option::seed, &option::out};
    for (const OptionGroup& group : study_option_groups()) known = combine({known, group.options});

    Study study{.settings = settings_of(document, known, "a study", {"model", "mapping"})};
    if (!study.settings.has(data_key)) refuse("{} names no cohort. Add data = \"FOLDER\" at the top.", file_.path);
    study.data = beside_file(study.settings[data_key]);
    study.title = study.settings.given(title_key).value_or(study.title);
    study.file = file_.path;
    for (const Option<std::string>* place :
         {&option::report, &option::out, &option::external, &option::trials_folder}) {
      if (study.settings.has(*place)) study.settings.set(place->name, beside_file(study.settings[*place]));
    }
    std::vector<std::string> maps = study.settings.given(option::code_map).value_or(std::vector<std::string>());
    for (std::string& map : maps) map = charlson_code_map(map) ? map : beside_file(map);
    if (!maps.empty()) study.settings.set(option::code_map.name, join(maps, ","));
    if (const toml::node* mapping = file_.section("mapping"))
      study.settings.set(option::mapping.name, mapping->is_string() ? beside_file(as_typed(*mapping)) : file_.path);
    return study;
  }

  Study read() const {
    Study study = read_top();
    const toml::node* section = file_.section("model");
    if (section == nullptr) return study;
    const toml::array* models = section->as_array();
    if (models == nullptr || !models->is_array_of_tables())
      refuse("{}, line {}: give each model a section [[model]], with its name, family and terms.", file_.path,
             section->source().begin.line);
    for (const toml::node& model : *models) add_model(*model.as_table(), study);
    return study;
  }

 private:
  std::string beside_file(const std::string& path) const {
    return (std::filesystem::path(file_.path).parent_path() / path).lexically_normal().string();
  }

  Settings settings_of(const toml::table& table, const OptionList& known, std::string_view owner,
                       const std::vector<std::string>& sections = {}) const {
    Settings settings;
    for (const auto& entry : table) {
      if (fits_any(sections, entry.first.str())) continue;
      const std::string name = key_name(entry.first);
      file_.at(entry.second, [&] {
        if (settings.values().contains(name)) refuse("'{}' is given twice. Keep one.", name);
        settings.set(name, as_typed(entry.second, name == "terms" || name == "censoring" ? " + " : ","));
        Settings{{name, settings.values().at(name)}}.check(known, owner);
      });
    }
    return settings;
  }

  void add_model(const toml::table& table, Study& study) const {
    const Settings all = settings_of(table, combine({{&name_key, &family_key}, family_options()}), "a model");
    file_.at(table, [&] {
      if (!all.has(family_key)) refuse("the model has no family. Add one, such as family = \"landmark\".");
      const Family& family = find_family(all[family_key]);
      const std::string name = all.given(name_key).value_or(std::string(family.name));
      if (std::ranges::count(study.models, name, &StudyModel::name) > 0)
        refuse("two models are named '{}'. Rename one.", name);
      const Settings own = all.only(family_options());
      own.check(family.options, family.name);
      study.models.push_back({name, &family, own});
    });
  }

  TomlFile file_;
};

}  // namespace

bool is_study_file(const std::string& path) { return fold_case(path).ends_with(".toml"); }

Request with_study_cohort(const Request& request) {
  const Study study = StudyReader(request.arguments.back()).read_top();
  Request resolved{request.arguments, request.settings.over(study.settings.only(option::of_cohort())), request.reader};
  resolved.arguments.back() = study.data;
  return resolved;
}

Results run_study_file(const std::string& path, const Request& request, Context context) {
  Study study = StudyReader(path).read();
  study.settings = request.settings.over(study.settings);
  context.seed = static_cast<std::uint64_t>(study.settings[option::seed]);
  const std::filesystem::path stem = std::filesystem::path(path).replace_extension();
  study.settings = study.settings.over({{"out", stem.string() + "-results"}});
  const std::string out = study.settings[option::out];
  study.settings = study.settings.over({{"report", (std::filesystem::path(out) / "report.html").string()}});
  const std::vector<std::filesystem::path> earlier = files_of_earlier_run(out);
  Results results = run_study(std::move(study), request.reader, context);
  Table& record = results.table("record");
  for (const Table& table : results.tables)
    record.add_row({{"kind", "table"}, {"name", table.name + ".csv"}, {"value", missing}});
  for (const std::filesystem::path& file : earlier) {
    if (std::ranges::count(results.files, file, &OutputFile::path) == 0 &&
        (file.extension() != ".csv" || results.find(file.stem().string()) == nullptr))
      results.spent.push_back(file);
  }
  if (!request.settings.has(option::out)) add_table_files(out, results);
  return results;
}

}  // namespace prognosa
