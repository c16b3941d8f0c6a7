#include "prognosa/features/input.h"

#include <algorithm>
#include <array>
#include <utility>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/event_groups.h"
#include "prognosa/cohort/record_merging.h"
#include "prognosa/features/arguments.h"
#include "prognosa/features/derived.h"
#include "prognosa/features/lab_matching.h"

namespace prognosa {
namespace {

struct SummaryFunction {
  std::string_view name;
  Statistic statistic;
};

constexpr std::array functions{SummaryFunction{"baseline", Statistic::last}, SummaryFunction{"last", Statistic::last},
                               SummaryFunction{"first", Statistic::first},   SummaryFunction{"min", Statistic::min},
                               SummaryFunction{"max", Statistic::max},       SummaryFunction{"mean", Statistic::mean},
                               SummaryFunction{"sd", Statistic::sd},         SummaryFunction{"slope", Statistic::slope},
                               SummaryFunction{"count", Statistic::count},   SummaryFunction{"since", Statistic::since},
                               SummaryFunction{"bins", Statistic::bin}};

const SummaryFunction* find_function(const Expression& e) {
  const auto* found = std::ranges::find(functions, e.word, &SummaryFunction::name);
  return e.kind == Expression::Kind::call && found != functions.end() ? found : nullptr;
}

/// The derived value that the input is, or is the bins of.
const Expression* derived_in(const Expression& input) {
  const Expression& inner = input.is_call("bins") && !input.arguments.empty() ? input.arguments.front() : input;
  return is_derived(inner) ? &inner : nullptr;
}

[[noreturn]] void refuse_unknown(const std::string& name, const Cohort& cohort) {
  if (same_name(name, cohort.time_column) || same_name(name, cohort.event_column) ||
      same_name(name, cohort.outcome_column)) {
    refuse("the term '{}' is the outcome, so it cannot predict it. Take it out of the terms.", name);
  }
  if (same_name(name, cohort.id_column)) refuse("the term '{}' is the patient's id. Take it out of the terms.", name);
  std::vector<std::string> known = cohort.covariates.column_names();
  for (const EventGroup& group : cohort.event_groups) known.push_back(group.name);
  for (const Records* records : {&cohort.measurements, &cohort.events}) {
    for (const Series& series : records->series) known.push_back(series.name);
  }
  refuse("the term '{}' is neither a column of {} nor the name of a record.{}", name, cohort.file,
         suggest(name, known));
}

Source series_source(const Series& series, Origin origin) {
  return {.name = series.name, .origin = origin, .unit = series.units.empty() ? "" : series.units.front()};
}

Source find_bare_source(const std::string& name, const Cohort& cohort) {
  const Column* column = cohort.covariates.find(name);
  const Series* measurement = cohort.measurements.find(name);
  if (column != nullptr && measurement != nullptr) {
    refuse(
        "'{0}' is both a column of {1} and a measurement in {2}. Write last({0}) or baseline({0}) for the "
        "measurement, or rename the column.",
        name, cohort.file, cohort.measurements.file);
  }
  if (column != nullptr) return {.name = column->name, .is_text = column->is_text};
  if (measurement != nullptr) return series_source(*measurement, Origin::measurements);
  if (cohort.has_event(name)) refuse("'{0}' is an event, and has no value. Write count({0}) or since({0}).", name);
  refuse_unknown(name, cohort);
}

std::vector<Input> make_bins(const Expression& e, const Source& source) {
  std::vector<double> cuts{-infinity};
  for (const Expression& argument : std::span(e.arguments).subspan(1)) {
    for (const double cut : constant_numbers(argument, e)) cuts.push_back(cut);
  }
  cuts.push_back(infinity);
  if (cuts.size() < 3 || std::ranges::adjacent_find(cuts, std::greater_equal()) != cuts.end()) {
    refuse("'{}' needs cuts in rising order, such as bins(pain, 3, 6).", e.source);
  }
  std::vector<Input> bins;
  for (std::size_t k = 1; k < cuts.size(); ++k) {
    bins.push_back({fmt::format("{}[{}]", e.label(), k),
                    source,
                    {.statistic = Statistic::bin, .above = cuts[k - 1], .up_to = cuts[k]}});
  }
  return bins;
}

SharedColumn read_covariate(const Source& source, const Cohort& cohort, const Points& points) {
  const Column* column = cohort.covariates.find(source.name);
  if (column == nullptr) {
    refuse("{} has no column '{}', which the model needs. Add it, or rename the column that holds it.", cohort.file,
           source.name);
  }
  const bool is_whole_column =
      points.size() == cohort.size() && std::ranges::adjacent_find(points.patient) == points.patient.end();
  SharedColumn values =
      is_whole_column ? SharedColumn(SharedColumn(), column) : std::make_shared<Column>(take(*column, points.patient));
  if (values->is_text == source.is_text) return values;
  if (source.is_text) return std::make_shared<Column>(as_factor(*values));

  std::vector<double> numbers = numbers_in(*values);
  if (const std::vector<Row> words = rows_of_words(*values, numbers); !words.empty()) {
    refuse("{}: {} The model takes this column as numbers, so correct the cell or leave it empty.",
           describe_place(cohort.file, cohort.lines[points.patient[words.front()]], column->name),
           describe_not_a_number(values->text_at(words.front())));
  }
  return std::make_shared<Column>(number_column(column->name, std::move(numbers)));
}

}  // namespace

bool Input::can_go_stale() const {
  return (source.origin == Origin::measurements || source.origin == Origin::either) && !is_tally() &&
         !summary.at_baseline;
}

bool Input::is_tally() const {
  const Statistic statistic = summary.statistic;
  return statistic == Statistic::count || statistic == Statistic::since || statistic == Statistic::bin ||
         derived == Derived::charlson;
}

bool is_input(const Expression& e) {
  return e.kind == Expression::Kind::name || find_function(e) != nullptr || is_derived(e);
}

const std::string& name_in(const Expression& input) {
  if (input.kind == Expression::Kind::name) return input.word;
  if (input.arguments.empty() || input.arguments[0].kind != Expression::Kind::name) {
    refuse("'{}' must start with the name of a measurement or event. Put a transform outside, as in log({}(x)).",
           input.source, input.word);
  }
  return input.arguments[0].word;
}

std::vector<std::string> summary_functions() {
  std::vector<std::string> names{"current_age", "charlson"};
  for (const SummaryFunction& function : functions) names.emplace_back(function.name);
  return names;
}

Source find_source(const Expression& input, const Cohort& cohort) {
  if (const Expression* call = derived_in(input)) return derived_source(*call, cohort);
  const std::string& name = name_in(input);
  if (input.kind == Expression::Kind::name) return find_bare_source(name, cohort);
  const Series* measurement = cohort.measurements.find(name);
  const bool is_event = cohort.has_event(name);
  const bool takes_events = input.is_call("count") || input.is_call("since");
  if (takes_events && measurement != nullptr && is_event) {
    refuse("in '{}', '{}' is both a measurement and an event. Rename one of them.", input.source, name);
  }
  if (measurement != nullptr) return series_source(*measurement, Origin::measurements);
  if (is_event && takes_events) {
    const EventGroup* group = cohort.find_group(name);
    if (group == nullptr) return series_source(*cohort.events.find(name), Origin::events);
    return {.name = group->name, .origin = Origin::events, .groups = {*group}};
  }
  if (is_event)
    refuse("in '{0}', '{1}' is an event, and has no value. Write count({1}) or since({1}).", input.source, name);
  if (cohort.covariates.find(name) != nullptr) {
    refuse("in '{0}', '{1}' is a column of {2}, and has no history. Write {1} alone.", input.source, name, cohort.file);
  }
  refuse_unknown(name, cohort);
}

std::vector<Input> make_inputs(const Expression& input, const Source& source, double max_age) {
  if (const Expression* call = derived_in(input)) {
    std::vector<Input> inputs{{input.label(), source}};
    if (call != &input) inputs = make_bins(input, source);
    for (Input& made : inputs) set_derivation(*call, made);
    return inputs;
  }
  const SummaryFunction* function = find_function(input);
  if (function == nullptr) return {{input.label(), source, {.window = max_age}}};
  if (function->statistic == Statistic::bin) return make_bins(input, source);
  const double window = window_in(input, Arguments(input, {"x", "window"}, 1));
  return {{input.label(), source, {function->statistic, window, input.is_call("baseline")}}};
}

double window_in(const Expression& call, const Arguments& arguments) {
  const double window = arguments.number("window").value_or(infinity);
  if (window < 0)
    refuse("the window of '{}' is below 0. It reaches back from the snapshot, so write it as 90d.", call.source);
  return window;
}

bool has_records(const Source& event, const Cohort& cohort) {
  // A few patients that were picked from a file may well lack an event that it has.
  constexpr std::size_t few = 50;
  const auto is_found = [&](const EventGroup& group) {
    const std::vector<const Series*> members = members_of(group, cohort);
    return cohort.size() < few ? !members.empty() : has_any_record(members);
  };
  return is_found({event.name}) || std::ranges::any_of(event.groups, is_found);
}

const Series* find_series(const Source& source, const Cohort& cohort) {
  const bool is_event = source.origin == Origin::events;
  const Records& records = is_event ? cohort.events : cohort.measurements;
  if (!records.has_table()) {
    refuse("the model needs '{}' from the {} table, and there is none beside {}. Give a cohort that holds it.",
           source.name, is_event ? "events" : "measurements", cohort.file);
  }
  const Series* series = records.find(source.name);
  if (is_event) return series;
  if (series == nullptr) {
    refuse("{} has no measurement '{}', which the model needs. Add it, or rename the one that holds it.", records.file,
           source.name);
  }
  return series;
}

SharedColumn read_input(const Input& input, const Cohort& cohort, const Points& points) {
  const Source& source = input.source;
  if (source.origin == Origin::either) {
    Input located = input;
    located.source.name = local_name(source, cohort);
    located.source.origin = find_bare_source(located.source.name, cohort).origin;
    return read_input(located, cohort, points);
  }
  if (source.origin == Origin::patients) {
    SharedColumn column = read_covariate(source, cohort, points);
    if (source.is_known_lab) require_usual_size(source, column->numbers, cohort.file);
    return column;
  }
  const Series* series = find_series(source, cohort);
  Series own;  // no records, a group's, or converted ones
  if (source.origin == Origin::events && (!source.groups.empty() || cohort.find_group(source.name) != nullptr)) {
    own = merge_series(members_of(source.groups.empty() ? EventGroup{source.name} : source.groups.front(), cohort));
    series = nullptr;
  }
  if (source.origin == Origin::measurements) {
    if (source.is_known_lab && series->units.empty())
      require_usual_size(source, series->value, cohort.measurements.file);
    if (const double factor = unit_factor(source, *series, cohort.measurements.file); factor != 1) {
      own = *std::exchange(series, nullptr);
      for (double& value : own.value) value *= factor;
    }
  }
  return std::make_shared<Column>(
      number_column(input.label, summarise(series == nullptr ? own : *series, input.summary, points)));
}

std::vector<double> days_since_measured(const Input& input, const Cohort& cohort, const Points& points) {
  const Series* series = cohort.measurements.find(
      input.source.origin == Origin::either ? local_name(input.source, cohort) : input.source.name);
  return series == nullptr ? std::vector(points.size(), missing) : summarise(*series, {Statistic::since}, points);
}

std::string place_of(const Input& input, const Cohort& cohort, Row patient, double s) {
  if (input.source.origin == Origin::patients)
    return describe_place(cohort.file, cohort.lines[patient], input.source.name);
  const Series* series = find_series(input.source, cohort);
  Row line = 0;
  if (series != nullptr && input.summary.statistic == Statistic::last) {
    const IndexRange own = series->of_patient(patient);
    const double until = input.summary.at_baseline ? 0 : s;
    for (std::size_t i = own.begin; i < own.end && series->time[i] <= until; ++i) line = series->line[i];
  }
  const Records& records = input.source.origin == Origin::events ? cohort.events : cohort.measurements;
  return fmt::format("{}, {}", describe_place(records.file, line), input.source.name);
}

}  // namespace prognosa
