#include "prognosa/features/snapshot_table.h"

#include <set>

#include "prognosa/base/text.h"
#include "prognosa/features/encoding.h"

namespace prognosa {

Table point_columns(std::string table_name, const Cohort& cohort, const Points& points) {
  Table table(std::move(table_name));
  table.columns.push_back(text_column("patient_id", {points.patient.begin(), points.patient.end()}, cohort.ids));
  table.columns.push_back(number_column("at", points.at));
  return table;
}

Table snapshot_table(const Terms& terms, const Cohort& cohort, const Points& snapshots) {
  Table table = point_columns("snapshots", cohort, snapshots);
  std::vector<double> time(snapshots.size());
  for (std::size_t i = 0; i < time.size(); ++i) time[i] = cohort.follow_up(snapshots.patient[i]) - snapshots.at[i];
  table.columns.push_back(number_column("time", std::move(time)));
  table.columns.push_back(number_column("event", take(cohort.event, snapshots.patient)));
  std::set<std::string> taken{"patient_id", "at", "time", "event"};
  const auto add = [&](const std::string& name, Column column) {
    column.name = taken.insert(fold_case(name)).second ? name : "`" + name + "`";
    table.columns.push_back(std::move(column));
  };

  const Frame frame = terms.read(cohort, snapshots);
  terms.require_finite(frame, cohort, snapshots);
  Design design = Encoding::learn(terms, frame).apply(frame);
  const std::vector<DesignColumn> columns = std::move(design.columns);
  const Formula& formula = terms.formula();
  for (std::size_t j = 0; j < columns.size(); ++j) {
    const Term& term = formula.terms[columns[j].term];
    const Design::Variable& first = design.variables[term.variables.front()];
    if (term.variables.size() > 1) {
      design.columns = {columns[j]};
      std::vector<double> product(frame.rows);
      design.for_each_block([&](IndexRange rows, const Matrix& block) {
        for (std::size_t i = 0; i < rows.size(); ++i) product[rows.begin + i] = block(i, 0);
      });
      add(columns[j].name, number_column("", std::move(product)));
    } else if (!first.columns.empty()) {
      add(columns[j].name, *first.columns[columns[j].parts.front().index]);
    } else if (j == 0 || columns[j - 1].term != columns[j].term) {
      add(formula.label(term), *frame.variables[term.variables.front()].front());
    }
  }
  return table;
}

}  // namespace prognosa
