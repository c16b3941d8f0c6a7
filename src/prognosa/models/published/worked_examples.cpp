#include "prognosa/models/published/worked_examples.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/models/published/typed_values.h"

namespace prognosa {
namespace {

/// Events are a list of days. Measurements are one value at day 0, or a list of [day, value].
Series example_series(const Source& source, const toml::node& node) {
  std::vector<std::vector<double>> records;
  if (source.origin == Origin::events) {
    for (const double day : numbers_of(node)) records.push_back({day});
  } else if (node.is_array()) {
    for (const toml::node& pair : *node.as_array()) {
      if (records.emplace_back(numbers_of(pair)).size() != 2)
        refuse("give {} as one value, or as a list of [day, value].", source.name);
    }
  } else {
    records.push_back({0, number_of(node)});
  }
  std::ranges::sort(records);
  Series series{.name = source.name, .patient = std::vector<Row>(records.size())};
  for (const std::vector<double>& record : records) {
    series.time.push_back(record.front());
    if (record.size() == 2) series.value.push_back(record.back());
  }
  return series;
}

Cohort example_cohort(const TomlFile& file, const toml::table& example, const Terms& terms) {
  Cohort cohort{.file = file.path,
                .ids = {"example"},
                .lines = {0},
                .time = {missing},
                .event = {missing},
                .measurements = {file.path},
                .events = {file.path}};
  require_key(file, example, "inputs");
  const toml::table& inputs = section_of(file, example, "inputs");
  std::vector<std::string> names;
  for (const Input& input : terms.inputs()) names.push_back(input.source.name);
  require_known_keys(file, inputs, names, "a name in the terms");
  for (const Input& input : terms.inputs()) {
    const Source& source = input.source;
    const toml::node& node = require_key(file, inputs, source.name);
    file.at(node, [&] {
      if (source.is_text) {
        cohort.covariates.columns.push_back(text_column(source.name, {0}, {as_typed(node)}));
      } else {
        (source.origin == Origin::events ? cohort.events : cohort.measurements)
            .series.push_back(example_series(source, node));
      }
    });
  }
  return cohort;
}

/// Half a unit in the last decimal place that was typed. A whole number is exact.
double rounding_of(const toml::node& number) {
  const auto typed = static_cast<double>(number.source().end.column - number.source().begin.column);
  const auto before_point = static_cast<double>(fmt::format("{:.0f}", std::trunc(number_of(number))).size());
  return 1e-9 + (number.is_integer() ? 0 : 0.5 * std::pow(10, before_point + 1 - typed));
}

void check_example(const TomlFile& file, const toml::table& example, const Model& model, const Terms& terms) {
  const bool is_score = model.traits().output == Output::score;
  const std::string answer = is_score ? "score" : "risk";
  require_known_keys(file, example, std::vector<std::string>{"inputs", "horizon", "tolerance", answer},
                     "a key of an example");
  const toml::node& stated = require_key(file, example, answer);
  const toml::node* horizon = is_score ? nullptr : &require_key(file, example, "horizon");
  const Cohort cohort = example_cohort(file, example, terms);
  file.at(stated, [&] {
    const auto forecast = model.forecast({cohort, Points{{0}, {0}}, Purpose::validating, Context()});
    if (forecast->notes.refused(0)) refuse("the example has no {}: {}.", answer, forecast->notes.column().text_at(0));
    const double hazard = forecast->hazard(0, is_score ? 1 : parse_positive_duration(as_typed(*horizon)));
    if (is_missing(hazard)) refuse("the example has no {}: {}.", answer, forecast->uncovered_note());
    const double value = is_score ? hazard : -std::expm1(-hazard);
    const toml::node* tolerance = find_key(example, "tolerance");
    if (std::abs(value - number_of(stated)) <= (tolerance == nullptr ? rounding_of(stated) : number_of(*tolerance)))
      return;
    refuse(
        "the worked example does not reproduce: its {} is {}, and the model gives {:.6g}. Check the coefficients, "
        "centres and units against the source.",
        answer, number_of(stated), value);
  });
}

}  // namespace

void check_worked_examples(const TomlFile& file, const Model& model, const Terms& terms) {
  const toml::node* examples = find_key(file.root, "example");
  if (examples == nullptr) return;
  if (!examples->is_array_of_tables()) file.at(*examples, [] { refuse("start each example with [[example]]."); });
  for (const toml::node& example : *examples->as_array()) check_example(file, *example.as_table(), model, terms);
}

}  // namespace prognosa
