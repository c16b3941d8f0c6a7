#include "prognosa/models/published/stated_predictors.h"

#include <algorithm>

#include "prognosa/features/arguments.h"
#include "prognosa/models/published/typed_values.h"

namespace prognosa {
namespace {

std::vector<std::string> levels_of(const TomlFile& file, const std::string& name) {
  const toml::node* node = find_key(section_of(file, file.root, "levels"), name);
  if (node == nullptr) return {};
  return file.at(*node, [&] {
    if (!node->is_array() || node->as_array()->size() < 2) refuse("list every level of {}, the reference first.", name);
    std::vector<std::string> levels;
    for (const toml::node& item : *node->as_array()) {
      if (find_level(levels, as_typed(item)) != no_level) refuse("the level '{}' is listed twice.", as_typed(item));
      levels.push_back(as_typed(item));
    }
    return levels;
  });
}

/// A name that is counted is an event, unless it has a unit.
Source stated_source(const TomlFile& file, const Expression& input) {
  const toml::node* unit = find_key(section_of(file, file.root, "units"), name_in(input));
  Source source{.name = name_in(input), .origin = Origin::measurements, .unit = unit == nullptr ? "" : as_typed(*unit)};
  if (input.kind == Expression::Kind::name) {
    source.is_text = !levels_of(file, source.name).empty();
    source.origin = source.is_text ? Origin::patients : Origin::either;
  } else if ((input.is_call("count") || input.is_call("since")) && unit == nullptr) {
    source.origin = Origin::events;
  }
  return source;
}

std::vector<Coding> stated_codings(const TomlFile& file, const Terms& terms) {
  std::vector<SharedColumn> no_rows;  // enough to tell which variables are factors, and their levels
  for (const Input& input : terms.inputs()) {
    no_rows.push_back(std::make_shared<Column>(
        input.source.is_text ? text_column("", {}, levels_of(file, input.source.name)) : Column()));
  }
  const Frame frame = terms.evaluate(std::move(no_rows), 0);
  std::vector<Coding> codings;
  for (std::size_t v = 0; v < frame.variables.size(); ++v) {
    const Expression& variable = terms.formula().variables[v];
    const Column& column = *frame.variables[v].front();
    Coding& coding = codings.emplace_back(Coding{.is_factor = column.is_text, .levels = column.levels});
    if (coding.is_factor && coding.levels.empty()) refuse("list the levels of '{}' under [levels].", variable.label());
    if (!variable.is_call("rcs")) continue;
    const Expression* knots = Arguments(variable, {"x", "knots"}, 1).find("knots");
    if (knots != nullptr) coding.knots = constant_numbers(*knots, variable);
    if (coding.is_factor || coding.knots.size() < 3 ||
        std::ranges::adjacent_find(coding.knots, std::greater_equal()) != coding.knots.end()) {
      refuse("'{}' needs the places of its knots in rising order, as in rcs(age, c(40, 60, 80)).", variable.source);
    }
  }
  return codings;
}

TrainingRanges stated_ranges(const TomlFile& file, const Terms& terms) {
  std::vector<TrainingRanges::Range> ranges;
  for (const Input& input : terms.inputs()) {
    TrainingRanges::Range& range = ranges.emplace_back(TrainingRanges::Range{.levels = levels_of(file, input.label)});
    const toml::node* node = find_key(section_of(file, file.root, "ranges"), input.label);
    if (node == nullptr) continue;
    file.at(*node, [&] {
      const std::vector<double> ends = numbers_of(*node);
      if (ends.size() != 2 || ends[0] >= ends[1]) refuse("a range is [least, greatest].");
      range.least = ends[0];
      range.greatest = ends[1];
    });
  }
  return TrainingRanges(std::move(ranges));
}

}  // namespace

Predictors stated_predictors(const TomlFile& file) {
  const toml::node& formula = require_key(file, file.root, "terms");
  for (const char* section : {"levels", "units"}) section_of(file, file.root, section);
  Encoding encoding = file.at(formula, [&] {
    Terms terms(Formula::parse(as_typed(formula, " + "), {}), std::nullopt, infinity,
                [&](const Expression& input) { return stated_source(file, input); });
    if (terms.inputs().empty()) refuse("name each term: a published model has no cohort for '.' to stand for.");
    std::vector<Coding> codings = stated_codings(file, terms);
    return Encoding(std::move(terms), std::move(codings));
  });

  std::vector<std::string> names;
  std::vector<std::string> labels;
  for (const Input& input : encoding.terms().inputs()) {
    names.push_back(input.source.name);
    labels.push_back(input.label);
  }
  require_known_keys(file, section_of(file, file.root, "levels"), names, "a name in the terms");
  require_known_keys(file, section_of(file, file.root, "units"), names, "a name in the terms");
  require_known_keys(file, section_of(file, file.root, "ranges"), labels, "an input of the terms");
  const toml::table& centres = section_of(file, file.root, "centres");
  require_known_keys(file, centres, encoding.column_names(), "a column of the terms");
  for (std::size_t j = 0; j < encoding.columns().size(); ++j) {
    const toml::node* centre = find_key(centres, encoding.columns()[j].name);
    if (centre != nullptr) encoding.set_centre(j, file.at(*centre, [&] { return number_of(*centre); }));
  }
  TrainingRanges ranges = stated_ranges(file, encoding.terms());
  return {std::move(encoding), std::move(ranges)};
}

}  // namespace prognosa
