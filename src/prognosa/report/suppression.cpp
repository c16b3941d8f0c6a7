#include "prognosa/report/suppression.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"
#include "prognosa/cohort/flow.h"

namespace prognosa {

std::string key_of(const Table& table, Row row, const Names& columns) {
  std::string key;
  for (const std::string_view name : columns) {
    if (const Column* column = table.find(name)) key += column->text_at(row);
    key += '\n';
  }
  return key;
}

std::map<std::string, std::vector<Row>> blocks_of(const Table& table, const Names& columns) {
  std::map<std::string, std::vector<Row>> blocks;
  for (Row row = 0; row < table.rows(); ++row) blocks[key_of(table, row, columns)].push_back(row);
  return blocks;
}

double number_at(const Table& table, Row row, std::string_view column) {
  const Column* found = table.find(column);
  return found == nullptr || found->is_text ? missing : found->numbers[row];
}

void keep_rows(Table& table, const std::function<bool(Row)>& holds) {
  table = take(table, rows_where(table.rows(), std::cref(holds)));
}

void change_columns(Table& table, const Names& columns, const std::function<double(double)>& change) {
  for (const std::string_view name : columns) {
    Column* column = table.find(name);
    if (column == nullptr) continue;
    for (double& value : column->numbers) value = std::isfinite(value) ? change(value) : value;
  }
}

void thin(Table& table, const Names& block, const std::function<bool(std::span<const Row>)>& is_safe) {
  std::vector<bool> is_kept(table.rows());
  for (const auto& [key, rows] : blocks_of(table, block)) {
    for (std::size_t i = 0, kept = 0; i < rows.size(); ++i) {
      if (i > 0 && !is_safe(std::span(rows).subspan(kept, i + 1 - kept))) continue;
      is_kept[rows[i]] = true;
      kept = i;
    }
  }
  keep_rows(table, [&](Row row) { return is_kept[row]; });
}

std::vector<bool> Suppressor::rows_to_hide(const Table& table, std::string_view whole, std::string_view part,
                                           const Names& block) const {
  const auto reveals = [&](double all, double some) { return is_small(all) || is_small(some) || is_small(all - some); };
  std::vector<bool> is_hidden(table.rows());
  for (auto [key, rows] : blocks_of(table, block)) {
    double all = 0;
    double some = 0;
    const auto hide_row = [&](Row row) {
      is_hidden[row] = true;
      all += number_at(table, row, whole);
      some += number_at(table, row, part);
    };
    for (const Row row : rows) {
      if (reveals(number_at(table, row, whole), number_at(table, row, part))) hide_row(row);
    }
    std::ranges::stable_sort(rows, {}, [&](Row row) { return number_at(table, row, whole); });
    for (const Row row : rows) {
      if (!is_hidden[row] && number_at(table, row, whole) > 0 && reveals(all, some)) hide_row(row);
    }
  }
  return is_hidden;
}

void Suppressor::hide(Table& table, const std::vector<bool>& rows, const Names& counts, const Names& others) const {
  for (Column& column : table.columns) {
    const bool is_count = std::ranges::count(counts, column.name) > 0;
    if (!is_count && std::ranges::count(others, column.name) == 0) continue;
    for (std::size_t row = 0; row < column.numbers.size(); ++row) {
      if (rows[row]) column.numbers[row] = is_count && is_small(column.numbers[row]) ? small_count : missing;
    }
  }
}

void Suppressor::round_counts(Table& table, const Names& columns) const {
  change_columns(table, columns, [&](double count) {
    if (is_small(count)) return small_count;
    return count == 0 ? 0 : std::max(10 * std::round(count / 10), least_);
  });
}

Table Suppressor::merge_flow(const Table& flow) const {
  struct Step {
    std::string rule;
    double patients;
  };
  std::vector<Step> steps;
  const auto join_last_two = [&] {
    const Step last = steps.back();
    steps.pop_back();
    steps.back() = {steps.back().rule + "; " + last.rule, last.patients};
  };
  const auto loses_few = [&] {
    return steps.size() > 1 && is_small(steps[steps.size() - 2].patients - steps.back().patients);
  };
  for (Row row = 0; row < flow.rows(); ++row) {
    const bool is_joined = loses_few();
    steps.push_back({flow.at("rule").text_at(row), number_at(flow, row, "patients")});
    if (is_joined) join_last_two();
  }
  while (loses_few()) join_last_two();
  Table merged("flow");
  for (const Step& step : steps) add_flow_step(merged, step.rule, static_cast<std::size_t>(step.patients));
  std::vector<bool> is_few;
  for (const Step& step : steps) is_few.push_back(is_small(step.patients));
  hide(merged, is_few, {"patients"}, {"left_out"});
  return merged;
}

}  // namespace prognosa
