#include "prognosa/tasks/task.h"

#include <filesystem>

#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/holdings.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/task_list.h"
#include "prognosa/tasks/watched_reader.h"

namespace prognosa {
namespace {

void check_arguments(const Task& task, std::size_t given) {
  const std::vector<std::string_view> names = split(task.arguments, ' ');
  const auto optional = std::ranges::count_if(names, [](std::string_view name) { return name.starts_with('['); });
  const bool repeats = task.arguments.find("...") != std::string_view::npos;
  if (given + static_cast<std::size_t>(optional) >= names.size() && (repeats || given <= names.size())) return;
  refuse("{} takes {}, and was given {}. Put quotes round a value with spaces. For example: prognosa {}", task.name,
         task.arguments, count_of(given, "argument"), task.examples.front());
}

}  // namespace

OptionList Task::options() const {
  OptionList all;
  for (const OptionGroup& group : option_groups) all = combine({all, group.options});
  return combine({all, option::of_every_task()});
}

const std::vector<Task>& tasks() {
  static const std::vector<Task> all{
      demo_task(),      check_task(),        init_task(),     km_task(),       snapshots_task(),   fit_task(),
      describe_task(),  predict_task(),      evaluate_task(), explain_task(),  recalibrate_task(), compare_task(),
      run_study_task(), trajectories_task(), serve_task(),    worklist_task(), monitor_task(),     simulate_task()};
  return all;
}

const Task& find_task(std::string_view name) {
  std::vector<std::string> names;
  for (const Task& task : tasks()) {
    if (task.name == name) return task;
    names.emplace_back(task.name);
  }
  refuse("'{}' is not a command.{}", name, suggest(name, names));
}

void add_table_files(const std::string& folder, Results& results) {
  for (const Table& table : results.tables)
    results.files.push_back({std::filesystem::path(folder) / (table.name + ".csv"), to_csv_text(table)});
  results.remarks.push_back("Tables: " + folder);
}

Results run_task(const Task& task, const Request& request, Context context) {
  request.settings.check(task.options(), task.name);
  check_arguments(task, request.arguments.size());
  context.seed = static_cast<std::uint64_t>(request.settings[option::seed]);
  const WatchedReader reader(request.reader);
  const Request watched{request.arguments, request.settings, reader};
  Results results;
  const int workers = request.reader.holdings().workers.count;
  (workers > 0 ? with_waiting_threads : with_threads)(
      workers > 0 ? workers : static_cast<int>(request.settings[option::threads]), [&] {
        const bool has_study_as_data = task.arguments.ends_with("DATA") && is_study_file(request.arguments.back());
        results = task.run(has_study_as_data ? with_study_cohort(watched) : watched, context);
        if (const auto folder = request.settings.given(option::out)) add_table_files(*folder, results);
      });
  throw_if_stopped();
  reader.require_spared(results.files);
  write_files(std::exchange(results.files, {}));
  for (const std::filesystem::path& path : results.spent) std::filesystem::remove_all(path);
  return results;
}

}  // namespace prognosa
