#include "prognosa/tasks/presentation.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/report/display.h"

namespace prognosa {
namespace {

std::vector<const Table*> tables_to_show(const Task& task, const Results& results) {
  std::vector<const Table*> shown;
  for (const Table& table : results.tables) {
    if (task.highlights.empty() && table.rows() > 0 && !is_chart_data(table)) shown.push_back(&table);
  }
  for (const std::string_view alternatives : task.highlights) {
    for (const std::string_view name : split(alternatives, '|')) {
      const Table* table = results.find(name);
      if (table == nullptr || table->rows() == 0) continue;
      shown.push_back(table);
      break;
    }
  }
  return shown;
}

}  // namespace

std::string for_a_person(const Task& task, const Results& results, std::size_t most_rows,
                         std::string_view others_lead) {
  const std::vector<const Table*> shown = tables_to_show(task, results);
  std::string text;
  for (const Table* table : shown) text += to_terminal_text(display(*table, most_rows)) + '\n';
  std::vector<std::string> others;
  for (const Table& table : results.tables) {
    if (table.rows() > (std::ranges::count(shown, &table) == 0 ? 0 : most_rows)) others.push_back(table.name);
  }
  const auto is_report = [](const std::string& remark) { return remark.starts_with("Report"); };
  if (!others.empty() && std::ranges::none_of(results.remarks, is_report)) {
    text += fmt::format("{}: {}.\n", others_lead, join(others, ", "));
  }
  return shown.empty() && results.remarks.empty() ? "There are no rows.\n" : text;
}

}  // namespace prognosa
