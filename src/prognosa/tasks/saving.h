#pragma once

#include "prognosa/models/model_file.h"
#include "prognosa/tasks/task.h"

// `-o`, for the tasks that make a model.
namespace prognosa {

namespace option {
inline const Option<std::string> output{{"output", "FILE", "", "Save the model.", 'o'}, value::text};
}  // namespace option

/// A slip in `-o` must not cost anybody their data.
void require_replaceable_output(const Settings& settings);

/// Those that a fit of the family was made with.
Settings options_to_keep(const Family& family, const Fit& fit, const Settings& settings);

/// The file of a model that was fitted to all of the cohort, with its `own` options.
std::string saved_model_text(const std::shared_ptr<const Model>& model, Settings own, const Settings& settings,
                             const Cohort& cohort);

/// Adds the model to the results' files if `-o` is given, and to their models if the interface holds those.
void save_model(const std::function<std::string()>& make_text, const Request& request, Results& results);

}  // namespace prognosa
