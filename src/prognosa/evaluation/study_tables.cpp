#include "prognosa/evaluation/study_tables.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "prognosa/base/text.h"
#include "prognosa/evaluation/cohort_tables.h"
#include "prognosa/features/encoding.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/sample_size.h"

namespace prognosa {
namespace {

struct Totals {
  explicit Totals(const PatientGroup& group) {
    for (const Row patient : group.patients) {
      if (!group.cohort.has_outcome(patient)) continue;
      ++patients;
      deaths += group.cohort.event[patient];
    }
  }

  double patients = 0;
  double deaths = 0;
};

bool has_few_values(const Column& column) {
  constexpr std::size_t few = 5;
  std::vector<double> sorted = sorted_known(column.numbers);
  return column.is_text || std::cmp_less_equal(std::ranges::unique(sorted).begin() - sorted.begin(), few);
}

void add_variable(const Cells& key, const Column& column, bool as_levels, Table& table) {
  const auto add = [&](const Cell& level, std::size_t count, Cells cells = {}) {
    cells.insert(
        cells.begin(),
        {level, {"patients", count}, {"share", static_cast<double>(count) / static_cast<double>(column.size())}});
    table.add_row(key, cells);
  };
  if (as_levels) {
    const Column factor = as_factor(column);
    const std::vector<std::size_t> counts = level_counts(factor);
    for (const Row level : rows_where(counts.size(), [&](Row own) { return counts[own] > 0; }))
      add({"level", factor.levels[level]}, counts[level]);
  } else {
    const std::vector<double> sorted = sorted_known(column.numbers);
    add({"level", missing}, sorted.size(),
        {{"median", quantile(sorted, 0.5)}, {"q1", quantile(sorted, 0.25)}, {"q3", quantile(sorted, 0.75)}});
  }
  add({"level", "(missing)"}, rows_where(column.size(), [&](Row row) { return column.missing_at(row); }).size());
}

}  // namespace

Table group_counts(std::span<const PatientGroup> groups) {
  Table table("cohort");
  for (const PatientGroup& group : groups) {
    const Totals totals(group);
    table.add_row({{"patients", group.name},
                   {"count", totals.patients},
                   {"deaths", totals.deaths},
                   {"median_follow_up", curve_of(0, group.cohort, group.patients).median().median}});
  }
  return table;
}

Table table_one(std::span<const PatientGroup> groups, std::span<const std::string> formulas, double at,
                double max_age) {
  constexpr std::size_t most_variables = 100;
  Table table("table_one", {"variable", "group", "level", "patients", "share", "median", "q1", "q3"});
  std::set<std::string> seen;
  for (const std::string& formula : formulas) {
    if (seen.size() >= most_variables) break;
    const Terms terms = Terms::resolve({.formula = formula, .max_age = max_age}, groups.front().cohort);
    std::vector<Frame> frames;
    for (const PatientGroup& group : groups)
      frames.push_back(terms.read(group.cohort, snapshot_points(group.cohort, group.patients, {.grid = {at}})));
    for (std::size_t i = 0; i < terms.inputs().size() && seen.size() < most_variables; ++i) {
      const std::string& label = terms.inputs()[i].label;
      if (!seen.insert(fold_case(label)).second) continue;
      const bool as_levels =
          std::ranges::all_of(frames, [&](const Frame& frame) { return has_few_values(*frame.inputs[i]); });
      for (std::size_t g = 0; g < groups.size(); ++g)
        add_variable({{"variable", label}, {"group", groups[g].name}}, *frames[g].inputs[i], as_levels, table);
    }
  }
  return table;
}

void add_term_support(const Model& model, const PatientGroup& training, Results& results) {
  if (!model.coefficient_count()) return;
  const Cohort& cohort = training.cohort;
  const Points points = snapshot_points(cohort, training.patients, model.traits().fitted_at);
  const Terms terms = Terms::resolve({.formula = model.terms()}, cohort);
  const Frame frame = terms.read(cohort, points);
  Design design = Encoding::learn(terms, frame).apply(frame);
  for (const DesignColumn& column : std::exchange(design.columns, {})) {
    design.columns = {column};
    const Matrix values = design.matrix();
    const auto with = [&](double value, bool only_dead) {
      return take(points, rows_where(points.size(),
                                     [&](Row row) {
                                       return values(row, 0) == value &&
                                              (!only_dead || cohort.event[points.patient[row]] == 1);
                                     }))
          .distinct_patients();
    };
    const auto is_other = [&](Row row) {
      return values(row, 0) != 0 && values(row, 0) != 1 && !is_missing(values(row, 0));
    };
    if (!rows_where(points.size(), is_other).empty()) continue;
    results.table("term_support")
        .add_row({{"term", column.name},
                  {"patients", std::min(with(0, false), with(1, false))},
                  {"deaths", std::min(with(0, true), with(1, true))}});
  }
}

Cells sample_size_cells(const Model& model, const PatientGroup& training, double horizon, double expected_r2) {
  const Totals totals(training);
  const auto parameters = static_cast<double>(model.parameter_count());
  const SampleSize size =
      model.traits().output == Output::curves
          ? survival_sample_size(parameters, totals.deaths / totals.patients, expected_r2)
          : binary_sample_size(parameters, 1 - curve_of(1, training.cohort, training.patients).at(horizon).survival,
                               expected_r2);
  return {{"parameters", parameters},
          {"r2", size.r2},
          {"for_shrinkage", size.for_shrinkage},
          {"for_optimism", size.for_optimism},
          {"for_risk", size.for_risk},
          {"needed", size.minimum()},
          {"patients", totals.patients}};
}

}  // namespace prognosa
