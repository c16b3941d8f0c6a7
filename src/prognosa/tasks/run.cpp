#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {

Task run_study_task() {
  return {.name = "run",
          .arguments = "STUDY.toml",
          .summary = "Run a whole study from a file: its report, tables, final models and record",
          .details =
              "The file's keys are the options of compare, with data and a [[model]] section for each model. init "
              "writes one. "
              "The report, tables, final models and record go in --out, by default STUDY-results. A study that was "
              "interrupted "
              "goes on from there. Options given here replace the file's.",
          .examples = {"run prognosa-demo/study.toml", "run study.toml --bootstrap 200 --out tables/"},
          .option_groups = {{"Evaluation", option::of_evaluation()}, {"Output", {&option::report, &option::min_count}}},
          .highlights = study_highlights(),
          .run = [](const Request& request, const Context& context) {
            return run_study_file(request.arguments[0], request, context);
          }};
}

}  // namespace prognosa
