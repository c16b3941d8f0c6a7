#include "prognosa/features/terms.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/memory.h"
#include "prognosa/base/options.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/event_groups.h"
#include "prognosa/features/arguments.h"
#include "prognosa/features/derived.h"
#include "prognosa/features/term_checks.h"
#include "prognosa/features/transforms.h"

namespace prognosa {
namespace {

const std::vector<std::string> origin_names{"patients", "measurements", "events", "either"};

std::string key_of(const Expression& input) { return fold_case(input.label()); }

template <class Visit>
void for_each_input(const Expression& e, const Visit& visit) {
  if (is_input(e)) {
    visit(e);
    return;
  }
  const bool names_a_level = e.is_call("relevel") || e.is_call("%in%");
  for (const Expression& argument : e.arguments) {
    if (!names_a_level || &argument == e.arguments.data()) for_each_input(argument, visit);
  }
}

/// The expression whose value a variable has: for a spline, the one inside.
const Expression& value_of(const Expression& variable) {
  return variable.is_call("rcs") ? *Arguments(variable, {"x", "knots"}, 1).find("x") : variable;
}

SharedColumn without_stale(Column column, std::span<const double> ages, double freshness) {
  for (std::size_t row = 0; row < column.numbers.size(); ++row)
    column.numbers[row] = ages[row] > freshness ? missing : column.numbers[row];
  return std::make_shared<Column>(std::move(column));
}

Vocabulary vocabulary_of(const Cohort& cohort, const TermOptions& options) {
  Vocabulary names{.set_aside = options.set_aside};
  if (options.strata) names.set_aside.push_back(*options.strata);
  for (const Column& column : cohort.covariates.columns) {
    if (!names.is_set_aside(column.name)) names.columns.push_back(column.name);
  }
  for (const Series& series : cohort.measurements.series) {
    if (!series.time.empty()) names.measurements.push_back(series.name);
  }
  for (const EventGroup& group : cohort.event_groups) {
    if (has_any_record(members_of(group, cohort))) names.events.push_back(group.name);
  }
  for (const Series& series : cohort.events.series) {
    if (cohort.find_group(series.name) == nullptr)
      (cohort.event_groups.empty() ? names.events : names.ungrouped_events).push_back(series.name);
  }
  return names;
}

}  // namespace

std::vector<Row> Frame::complete_rows() const {
  std::vector<std::uint8_t> incomplete(rows);
  parallel_blocks(rows, 16384, [&](IndexRange block) {
    const auto mark = [block, marks = incomplete.data()](const auto* cells, auto is_absent) {
      for (std::size_t row = block.begin; row < block.end; ++row) marks[row] |= is_absent(cells[row]) ? 1 : 0;
    };
    for (const std::vector<SharedColumn>& columns : variables) {
      const Column& column = *columns.front();
      if (column.is_text) {
        mark(column.codes.data(), [](std::int32_t code) { return code == no_level; });
      } else {
        mark(column.numbers.data(), [](double value) { return is_missing(value); });
      }
    }
  });
  return rows_where(rows, [&](Row row) { return incomplete[row] == 0; });
}

Terms::Terms(Formula formula, std::optional<std::string> strata, double max_age,
             const std::function<Source(const Expression&)>& source_of)
    : formula_(std::move(formula)), strata_(std::move(strata)), max_age_(max_age) {
  if (strata_) formula_.variables.push_back(parse_expression("factor(" + quote_name(*strata_) + ")"));
  for (const Expression& variable : formula_.variables) {
    std::vector<std::size_t>& used = inputs_of_.emplace_back();
    for_each_input(variable, [&](const Expression& input) {
      const auto [place, is_new] = inputs_by_label_.try_emplace(key_of(input));
      if (is_new) {
        const std::vector<Input> made = make_inputs(input, source_of(input), max_age_);
        place->second = {inputs_.size(), inputs_.size() + made.size()};
        inputs_.insert(inputs_.end(), made.begin(), made.end());
      }
      for (std::size_t i = place->second.begin; i < place->second.end; ++i) used.push_back(i);
    });
  }
}

Terms Terms::resolve(const TermOptions& options, const Cohort& cohort) {
  if (options.strata) cohort.covariate(*options.strata, "strata");
  Terms terms(Formula::parse(options.formula, vocabulary_of(cohort, options)), options.strata, options.max_age,
              [&](const Expression& input) { return find_source(input, cohort); });
  for (const Expression& variable : terms.formula_.variables) check_text_columns(variable, cohort);
  return terms;
}

Terms Terms::from_json(const Json& json) {
  const Json& sources = json.at("sources");
  const auto source_of = [&](const Expression& input) {
    const Json& source = sources.at(key_of(input));
    std::vector<EventGroup> groups;
    for (const Json& group : source.value("groups", Json::array()))
      groups.push_back({group.at("name"), group.at("codes")});
    return Source{.name = source.at("name"),
                  .origin = static_cast<Origin>(value::choose(source.at("table").get<std::string>(), origin_names)),
                  .is_text = source.at("is_text"),
                  .unit = source.at("unit"),
                  .is_known_lab = source.at("is_known_lab"),
                  .groups = std::move(groups)};
  };
  const Json& strata = json.at("strata");
  return {Formula::parse(json.at("formula").get<std::string>(), {}),
          strata.is_null() ? std::nullopt : std::optional(strata.get<std::string>()),
          number_or(json.at("max_age"), infinity), source_of};
}

Json Terms::to_json() const {
  Json sources = Json::object();
  for (const auto& [key, range] : inputs_by_label_) {
    const Source& source = inputs_[range.begin].source;
    sources[key] = {{"name", source.name},
                    {"table", origin_names[static_cast<std::size_t>(source.origin)]},
                    {"is_text", source.is_text},
                    {"unit", source.unit},
                    {"is_known_lab", source.is_known_lab}};
    for (const EventGroup& group : source.groups)
      sources[key]["groups"].push_back({{"name", group.name}, {"codes", group.codes}});
  }
  return {{"formula", formula_.text()},
          {"strata", strata_ ? Json(*strata_) : Json()},
          {"max_age", max_age_},
          {"sources", sources}};
}

std::optional<std::size_t> Terms::strata_variable() const {
  return strata_ ? std::optional(formula_.variables.size() - 1) : std::nullopt;
}

bool Terms::is_fixed(std::size_t variable) const {
  return std::ranges::all_of(inputs_of_[variable], [&](std::size_t i) {
    return (inputs_[i].source.origin == Origin::patients && inputs_[i].derived == Derived::none) ||
           inputs_[i].summary.at_baseline;
  });
}

Terms Terms::with_indicators(std::span<const std::size_t> variables, const Cohort& cohort) const {
  std::string text = formula_.text();
  for (const std::size_t v : variables) text += " + missing(" + value_of(formula_.variables[v]).source + ")";
  return with_formula(std::move(text), cohort);
}

Terms Terms::with_formula(std::string formula, const Cohort& cohort) const {
  return resolve({.formula = std::move(formula), .max_age = max_age_, .strata = strata_}, cohort);
}

Frame Terms::read(const Cohort& cohort, const Points& points, double freshness) const {
  require_memory(static_cast<double>(points.size()) * static_cast<double>(inputs_.size() * sizeof(double)),
                 fmt::format("{} of {}", count_of(points.size(), "snapshot"), count_of(inputs_.size(), "term")),
                 "Use fewer times, terms or patients.");
  std::vector<SharedColumn> inputs(inputs_.size());
  parallel_for(inputs_.size(), [&](std::size_t i) {
    const Input& input = inputs_[i];
    if (input.derived == Derived::none) {
      inputs[i] = read_input(input, cohort, points);
      if (freshness < infinity && input.can_go_stale())
        inputs[i] = without_stale(*inputs[i], days_since_measured(input, cohort, points), freshness);
    } else if (input.summary.above == -infinity) {  // a first bin reads the others too
      std::size_t count = 1;
      while (inputs_[i + count - 1].summary.up_to < infinity) ++count;
      std::ranges::move(read_derived(std::span(inputs_).subspan(i, count), cohort, points), &inputs[i]);
    }
  });
  return evaluate(std::move(inputs), points.size());
}

Frame Terms::evaluate(std::vector<SharedColumn> inputs, std::size_t rows) const {
  Frame frame{.rows = rows, .inputs = std::move(inputs)};
  const auto input_column = [&](const Expression& input) {
    if (input.is_call("bins"))
      refuse("'{}' is several columns, so it cannot go inside another function.", input.source);
    return frame.inputs[inputs_by_label_.at(key_of(input)).begin];
  };
  frame.variables.resize(formula_.variables.size());
  parallel_for(formula_.variables.size(), [&](std::size_t v) {
    const Expression& variable = formula_.variables[v];
    if (variable.is_call("bins")) {
      for (const std::size_t bin : inputs_of_[v]) frame.variables[v].push_back(frame.inputs[bin]);
    } else {
      frame.variables[v] = {evaluate_expression(value_of(variable), frame.rows, input_column)};
    }
  });
  return frame;
}

void Terms::require_finite(const Frame& frame, const Cohort& cohort, const Points& points) const {
  parallel_for(frame.variables.size(), [&](std::size_t v) {
    const std::vector<double>& values = frame.variables[v].front()->numbers;
    const auto found = std::ranges::find_if(values, [](double value) { return std::isinf(value); });
    if (found == values.end()) return;
    const auto row = static_cast<std::size_t>(found - values.begin());
    const Row patient = points.patient[row];
    const std::string place =
        inputs_of_[v].empty() ? cohort.file : place_of(inputs_[inputs_of_[v].front()], cohort, patient, points.at[row]);
    refuse(
        "{}: {} is infinite or undefined for patient {}. Correct the value, or use a term that is defined there, "
        "such as log(x + 1).",
        place, formula_.variables[v].label(), cohort.ids[patient]);
  });
}

bool Terms::remove_varying() {
  bool any = false;
  for (Term& term : formula_.terms) any |= std::exchange(term.varying, false);
  return any;
}

}  // namespace prognosa
