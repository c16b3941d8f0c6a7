#include "prognosa/tasks/study_record.h"

#include <algorithm>
#include <fstream>
#include <set>

#include "prognosa/base/checksums.h"
#include "prognosa/base/text.h"
#include "prognosa/base/version.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/tasks/saving.h"
#include "prognosa/tasks/validation.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

/// Safe on any system, and unlike every one in `taken`.
std::string file_name_for(std::string name, std::set<std::string>& taken) {
  std::ranges::replace_if(
      name, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != '_'; }, '-');
  name = name.substr(std::min(name.size(), name.find_first_not_of('-')), 100);
  while (name.empty() || !taken.insert(fold_case(name)).second) name += '_';
  return name + ".model";
}

}  // namespace

Table study_record(const Study& study, std::span<const Cohort* const> cohorts, std::uint64_t seed) {
  Table record("record");
  const auto add = [&](const char* kind, const std::string& name, std::string_view value) {
    record.add_row({{"kind", kind}, {"name", name}, {"value", value}});
  };
  add("version", "prognosa", version);
  add("version", "compiler", __VERSION__);
  add("option", "seed", fmt::to_string(seed));
  // Places are left out: the checksums tell the inputs, and a path may tell more than it should.
  const OptionList elsewhere{&option::out,      &option::report,   &option::trials_folder, &option::mapping,
                             &option::code_map, &option::external, &option::seed,          &option::threads};
  for (const auto& [name, text] : study.settings.values()) {
    if (find_option(elsewhere, name) == nullptr && name != "data" && name != "title") add("option", name, text);
  }
  for (const StudyModel& model : study.models) {
    add("model", model.name, model.family->name);
    const Settings own = model.settings.over(model.defaults.only(model.family->options));
    for (const auto& [name, text] : own.values()) {
      const bool is_overridden = !model.settings.values().contains(name) && study.settings.values().contains(name);
      if (find_option(elsewhere, name) == nullptr && !is_overridden)
        add("option", fmt::format("{}: {}", model.name, name), text);
    }
  }
  std::vector<std::string> files{study.file};
  for (const Cohort* cohort : cohorts)
    std::ranges::copy_if(cohort->files, std::back_inserter(files),
                         [&](const std::string& file) { return file != study.file; });
  for (const fs::path file : files)
    add("input sha256", (file.parent_path().filename() / file.filename()).string(), sha256_of_file(file));
  return record;
}

void add_final_models(const Study& study, const StudyFits& fits, const Cohort& cohort, bool is_reported,
                      Results& results, const Context& context) {
  const std::vector<Row> everybody = all_rows(cohort.size());
  const fs::path folder = fs::path(study.settings[option::out]) / "models";
  const Context quiet{.seed = context.seed, .show_progress = context.show_progress};  // the reported fits have warned
  std::set<std::string> taken;
  for (const StudyFits::Entry& entry : fits.entries) {
    try {
      const Fit final = is_reported ? entry.reported : fits.fit(entry, cohort, everybody, true, quiet);
      const std::string name = file_name_for(entry.name, taken);
      Settings options = options_to_keep(*entry.family, final, entry.settings);
      if (!fits.stacked_by(entry).empty()) options.set(Provenance::stacked_in_study, "true");
      results.files.push_back({folder / name, saved_model_text(final.model, options, study.settings, cohort)});
      results.table("record").add_row(
          {{"kind", "model sha256"}, {"name", name}, {"value", sha256_of(results.files.back().content)}});
      if (const Table* table = final.results.find("coefficients"); table != nullptr && !is_reported)
        results.table("final_coefficients").add_rows({{"model", entry.name}}, *table);
    } catch (const InputError& error) {
      context.warn("{} has no final model: {}", entry.name, error.what());
    }
  }
  results.remarks.push_back(
      fmt::format("Models: {}, fitted to all {}", folder.string(), count_of(cohort.size(), "patient")));
}

std::vector<fs::path> files_of_earlier_run(const fs::path& folder) {
  std::vector<fs::path> files;
  std::ifstream record(folder / "record.csv");
  for (std::string line; std::getline(record, line);) {
    const auto cells = split(line, ',');  // these rows are never quoted
    if (cells.size() < 2) continue;
    const fs::path file = (cells[0] == "table" ? folder : folder / "models") / fs::path(cells[1]).filename();
    if (is_regular_file(file) &&
        (cells[0] == "table" || (cells[0] == "model sha256" && sha256_of_file(file) == cells.back())))
      files.push_back(file);
  }
  return files;
}

}  // namespace prognosa
