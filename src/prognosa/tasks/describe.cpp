#include <array>

#include "prognosa/models/model_file.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

Results describe(const Request& request, const Context& /*context*/) {
  constexpr std::array outputs{"a score", "risks at fixed horizons", "survival curves"};
  const SavedModel saved = load_model(request.reader, request.arguments[0]);
  const ModelTraits traits = saved.model->traits();
  Results results;
  results.table("model").add_row({{"family", traits.family},
                                  {"gives", outputs.at(static_cast<std::size_t>(traits.output))},
                                  {"fitted_at", traits.fitted_at.text()},
                                  {"terms", saved.model->terms()}});
  results.tables.push_back(saved.validations);
  if (saved.validations.rows() == 0)
    results.remarks.emplace_back("No validation is recorded. evaluate stores one, with --record.");
  return results;
}

}  // namespace

Task describe_task() {
  return {.name = "describe",
          .arguments = "FILE",
          .summary = "Show what a model is, and the validations that it records",
          .details = "FILE is a fitted model, or a published one, whose worked examples are checked.",
          .examples = {"describe dynamic.model", "describe published.toml"},
          .run = describe};
}

}  // namespace prognosa
