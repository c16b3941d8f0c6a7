#include "keywords.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/prognosa.h"
#include "prognosa/report/html_report.h"
#include "prognosa/tasks/presentation.h"

namespace prognosa::api {
namespace {

Results results_of(const Answer& answer) {
  return {.tables = {answer.tables.begin(), answer.tables.end()}, .remarks = answer.remarks};
}

}  // namespace

const Table& Answer::at(std::string_view table) const {
  const auto found = std::ranges::find(tables, table, &Table::name);
  if (found == tables.end()) throw std::out_of_range(fmt::format("this {} has no table {}", task, table));
  return *found;
}

std::string as_text(const Answer& answer, std::size_t most_rows) {
  std::string text = for_a_person(find_task(answer.task), results_of(answer), most_rows, "The result holds in full");
  for (const std::string& remark : answer.remarks) text += remark + '\n';
  return text;
}

std::string as_page(const Answer& answer) {
  const Task& task = find_task(answer.task);
  if (find_option(task.options(), option::report.name) == nullptr) return "";
  return html_report(results_of(answer), {.title = fmt::format("Results of {}", task.name)},
                     static_cast<std::size_t>(Settings()[option::min_count]));
}

}  // namespace prognosa::api
