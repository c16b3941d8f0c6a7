#include "keywords.h"
#include "prognosa/base/version.h"
#include "prognosa/prognosa.h"
#include "prognosa/tasks/task.h"

namespace prognosa::api {

std::string version() { return std::string(prognosa::version); }

std::vector<TaskDescription> tasks() {
  std::vector<TaskDescription> described;
  for (const Task& task : prognosa::tasks()) {
    std::vector<OptionDescription> options;
    std::vector<OptionGroup> groups = task.option_groups;
    groups.push_back({"For every task", option::of_every_task()});
    for (const OptionGroup& group : groups) {
      for (const OptionInfo* option : group.options) {
        if (std::ranges::count(options, option->name, &OptionDescription::name) > 0) continue;
        options.push_back({std::string(option->name), static_cast<OptionKind>(option->kind),
                           std::string(option->value_name), std::string(option->fallback), with_keywords(option->help),
                           with_keywords(group.title)});
      }
    }
    described.push_back({std::string(task.name), std::string(task.arguments), std::string(task.summary),
                         with_keywords(task.details), std::move(options)});
  }
  return described;
}

}  // namespace prognosa::api
