#include "prognosa/tasks/saving.h"

#include <filesystem>

#include "prognosa/base/saved_file.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/holdings.h"
#include "prognosa/explanation/profiling.h"
#include "prognosa/models/model_options.h"

namespace prognosa {

void require_replaceable_output(const Settings& settings) {
  const auto path = settings.given(option::output);
  if (path && std::filesystem::is_regular_file(*path) && std::filesystem::file_size(*path) > 0 &&
      !is_saved_file(*path)) {
    refuse("{} exists and is not a fitted model, so it is left as it is. Give another name.", *path);
  }
}

Settings options_to_keep(const Family& family, const Fit& fit, const Settings& settings) {
  OptionList kept = family.options;
  std::erase(kept, &option::trials_folder);
  return fit.chosen.over(settings.only(kept));
}

std::string saved_model_text(const std::shared_ptr<const Model>& model, Settings own, const Settings& settings,
                             const Cohort& cohort) {
  own = own.over(settings.only({&option::weight_column, &option::entry_column}));
  return model_file_text({.model = model,
                          .provenance = Provenance::of(cohort, std::move(own), settings.given(option::where)),
                          .profile = profile_of(model, cohort, all_rows(cohort.size()))});
}

void save_model(const std::function<std::string()>& make_text, const Request& request, Results& results) {
  const auto path = request.settings.given(option::output);
  const bool is_held = request.reader.holdings().takes_models;
  if (!path && !is_held) return;
  std::string text = make_text();
  if (path) {
    results.files.push_back({*path, text});
    results.remarks.push_back("Model: " + *path);
  }
  if (is_held) results.models["model"] = std::move(text);
}

}  // namespace prognosa
