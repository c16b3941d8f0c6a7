#include "prognosa/base/saved_file.h"
#include "prognosa/prognosa.h"
#include "prognosa/tasks/saving.h"

namespace prognosa::api {

void save_model(const std::string& text, const std::string& path) {
  require_replaceable_output({{std::string(option::output.name), path}});
  write_files({{path, text}});
}

std::string load_model(const std::string& path) {
  const SavedModel saved = read_model_file(path);
  return !is_built_in_model(path) && is_saved_file(path) ? read_file(path) : model_file_text(saved);
}

}  // namespace prognosa::api
