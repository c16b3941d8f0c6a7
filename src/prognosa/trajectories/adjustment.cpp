#include "prognosa/trajectories/adjustment.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/features/imputation.h"
#include "prognosa/models/selection.h"
#include "prognosa/trajectories/trajectory_options.h"

namespace prognosa {
namespace {

namespace own = option::trajectory;

Terms adjusting_terms(const Placement& placed, std::span<const CareOutcome> outcomes) {
  TermOptions options{.formula = placed.settings.given(own::adjust).value_or("1")};
  for (const CareOutcome& outcome : outcomes) {
    if (outcome.reads.size() == 1 && placed.cohort.covariates.find(outcome.reads.front()) != nullptr)
      options.set_aside.push_back(outcome.reads.front());
  }
  Terms terms = Terms::resolve(options, placed.cohort);
  if (terms.remove_varying()) refuse("--adjust cannot take varying(). Write the term alone.");
  for (const Input& input : terms.inputs()) {
    if (std::ranges::any_of(options.set_aside,
                            [&](const std::string& name) { return same_name(name, input.source.name); }))
      refuse("'{}' is one of --outcomes, so it cannot be adjusted for. Take it out of --adjust.", input.source.name);
  }
  return terms;
}

/// `used` counts each level in all the clusters.
void describe(const Column& values, std::span<const std::size_t> used, const Cells& key, Table& table) {
  const std::size_t known = rows_where(values.size(), [&](Row row) { return !values.missing_at(row); }).size();
  const auto count = static_cast<double>(known);
  const Cell absent{"missing", values.size() - known};
  const std::vector<std::size_t> counts = level_counts(values);
  for (std::size_t level = 0; level < counts.size(); ++level) {
    if (used[level] == 0) continue;
    table.add_row({key[0], {"level", values.levels[level]}, key[1]},
                  {{"patients", counts[level]}, {"share", static_cast<double>(counts[level]) / count}, absent});
  }
  if (values.is_text) return;
  double mean = 0;
  double squares = 0;
  for (const double value : values.numbers) mean += is_missing(value) ? 0 : value / count;
  for (const double value : values.numbers) squares += is_missing(value) ? 0 : (value - mean) * (value - mean);
  const bool has_spread = known > 1;  // the mean of one is a patient's value
  table.add_row(key, {{"patients", known},
                      {"mean", has_spread ? mean : missing},
                      {"sd", has_spread ? std::sqrt(squares / (count - 1)) : missing},
                      absent});
}

Table characteristics_of(const Placement& placed, const Selection& selection) {
  Table table("characteristics", {"term", "level", "cluster", "patients", "share", "mean", "sd", "missing"});
  for (std::size_t v = 0; v < selection.frame.variables.size(); ++v) {
    const std::vector<SharedColumn>& columns = selection.frame.variables[v];
    for (const SharedColumn& column : columns) {
      const std::string term = columns.size() > 1 ? column->name : selection.terms().formula().variables[v].label();
      const std::vector<std::size_t> used = level_counts(*column);
      for (std::size_t k = 0; k < placed.names.size(); ++k)
        describe(take(*column, placed.projection.members(k)), used, {{"term", term}, {"cluster", placed.names[k]}},
                 table);
    }
  }
  return table;
}

/// Those of the incomplete variables that are to be imputed.
std::vector<std::size_t> imputed_variables(const Selection& selection, const Settings& settings) {
  const MissingValues rule = settings[option::missing_values];
  const auto named = settings.given(own::impute);
  if (named && rule == MissingValues::drop && settings.has(option::missing_values))
    refuse("--impute keeps incomplete patients, so take --missing drop out.");
  if (!named && rule != MissingValues::impute) {
    if (settings.has(own::imputations))
      refuse("--imputations is for --missing impute or --impute. Add one, or take it out.");
    return {};
  }
  std::vector<std::size_t> variables = selection.incomplete_variables();
  if (!named) return variables;
  const Terms& terms = selection.terms();
  const auto is_named = [&](std::size_t v, const Expression& name) {
    return same_name(terms.formula().variables[v].label(), name.label()) ||
           std::ranges::any_of(terms.inputs_of(v),
                               [&](std::size_t i) { return same_name(terms.inputs()[i].source.name, name.label()); });
  };
  for (const Expression& name : *named) {
    if (rows_where(terms.formula().variables.size(), [&](Row v) { return is_named(v, name); }).empty())
      refuse("--impute: '{}' is not among the terms of --adjust. Add it there.", name.source);
  }
  std::erase_if(variables, [&](std::size_t v) {
    return std::ranges::none_of(*named, [&](const Expression& name) { return is_named(v, name); });
  });
  return variables;
}

/// The cluster, then each outcome as two columns, yes and no, so that an unknown one is neither.
Matrix imputing_columns(const Placement& placed, std::span<const Row> rows, std::span<const CareOutcome> outcomes) {
  const Matrix clusters = cluster_columns(placed, rows);
  std::vector<std::pair<const CareOutcome*, double>> flags;
  for (const CareOutcome& outcome : outcomes) {
    flags.emplace_back(&outcome, 1);
    if (std::ranges::any_of(outcome.values, is_missing)) flags.emplace_back(&outcome, 0);
  }
  Matrix columns(rows.size(), clusters.cols() + flags.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    auto out = std::ranges::copy(clusters.row(i).first(clusters.cols()), columns.row(i).begin()).out;
    for (const auto& [outcome, value] : flags) *out++ = outcome->values[rows[i]] == value ? 1 : 0;
  }
  return columns;
}

}  // namespace

Matrix cluster_columns(const Placement& placed, std::span<const Row> rows) {
  Matrix columns(rows.size(), placed.names.size() - 1);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    if (const auto cluster = static_cast<std::size_t>(placed.projection.cluster[rows[i]]); cluster > 0)
      columns(i, cluster - 1) = 1;
  }
  return columns;
}

Adjustment Adjustment::make(const Placement& placed, std::span<const CareOutcome> outcomes, const Context& context) {
  const Settings& settings = placed.settings;
  const std::vector<Row>& patients = placed.trajectories.ends.patient;
  Points starts = placed.trajectories.ends;
  for (double& at : starts.at) at = std::max(0.0, at - settings[own::window]);
  Selection selection(placed.cohort, adjusting_terms(placed, outcomes), std::move(starts), infinity);
  selection.drop_empty_history(context);
  selection.require_no_identifier();
  selection.terms().require_finite(selection.frame, placed.cohort, selection.points);
  Table characteristics = characteristics_of(placed, selection);

  const std::vector<std::size_t> imputed = imputed_variables(selection, settings);
  if (settings[option::missing_values] == MissingValues::drop && !settings.has(own::impute))
    selection.drop_incomplete(context);
  std::vector<std::size_t> flagged;
  std::ranges::set_difference(selection.incomplete_variables(), imputed, std::back_inserter(flagged));
  if (!imputed.empty())
    context.note("imputed {} times: {}.", settings[own::imputations], selection.describe_gaps(imputed));
  if (!flagged.empty()) {
    context.note("kept with indicators of being missing: {}.", selection.describe_gaps(flagged));
    selection.add_indicators(flagged);
  }

  Adjustment made{
      std::move(characteristics),
      rows_where(patients.size(),
                 [&](Row row) { return std::ranges::binary_search(selection.points.patient, patients[row]); }),
      Encoding::learn(selection.terms(), selection.frame)};
  Design design = made.encoding.apply(selection.frame);
  made.encoding.centre(design);
  if (!flagged.empty()) design.gaps = std::make_shared<GapFiller>(GapFiller::at_centres(design.columns.size()));
  made.designs = impute(
      design, made.encoding, selection.points,
      {imputed, imputing_columns(placed, made.rows, outcomes), static_cast<std::size_t>(settings[own::imputations])},
      context);
  return made;
}

}  // namespace prognosa
