#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {

Task run_study_task() {
  return {.name = "run",
          .arguments = "STUDY.toml",
          .summary = "Run a comparison from a file, where each model has its own terms and options",
          .details =
              "The file's keys are the options of compare, with data and a [[model]] section for each model. "
              "demo leaves an example. Options given here replace the file's.",
          .examples = {"run prognosa-demo/study.toml", "run study.toml --bootstrap 200 --out tables/"},
          .option_groups = {{"Evaluation", option::of_evaluation()}, {"Output", {&option::report}}},
          .highlights = study_highlights(),
          .run = [](const Request& request, const Context& context) {
            return run_study_file(request.arguments[0], request, context);
          }};
}

}  // namespace prognosa
