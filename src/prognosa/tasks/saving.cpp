#include "prognosa/tasks/saving.h"

#include <filesystem>

#include "prognosa/base/saved_file.h"
#include "prognosa/cohort/cohort_options.h"

namespace prognosa {

void require_replaceable_output(const Settings& settings) {
  const auto path = settings.given(option::output);
  if (path && std::filesystem::is_regular_file(*path) && std::filesystem::file_size(*path) > 0 &&
      !is_saved_file(*path)) {
    refuse("{} exists and is not a fitted model, so it is left as it is. Give -o another name.", *path);
  }
}

void save_model(std::shared_ptr<const Model> model, Settings own, const Settings& settings, const Cohort& cohort,
                Results& results) {
  const auto path = settings.given(option::output);
  if (!path) return;
  own = own.over(settings.only({&option::weight_column, &option::entry_column}));
  Provenance provenance = Provenance::of(cohort, std::move(own), settings.given(option::where));
  results.files.push_back({*path, model_file_text({std::move(model), std::move(provenance)})});
  results.remarks.push_back("Model: " + *path);
}

}  // namespace prognosa
