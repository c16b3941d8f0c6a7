#include "prognosa/models/published/published_file.h"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/models/published/published_model.h"
#include "prognosa/models/published/stated_predictors.h"
#include "prognosa/models/published/typed_values.h"
#include "prognosa/models/published/worked_examples.h"
#include "prognosa/models/royston_parmar/royston_parmar_model.h"

namespace prognosa {
namespace {

using Link = PublishedModel::Link;

struct Kind {
  std::string name;
  std::vector<std::string> keys;
};

/// The first three are in the order of `Link`.
const std::vector<Kind> kinds{{"points", {"intercept"}},
                              {"logistic", {"horizons", "intercept"}},
                              {"cox", {"horizons", "survival"}},
                              {"royston-parmar", {"scale", "log-knots", "gamma"}}};
const std::vector<std::string> common_keys{"title",   "source", "kind",  "terms",  "updates", "coefficients",
                                           "centres", "levels", "units", "ranges", "example", "validation"};

template <class Read>
auto read_key(const TomlFile& file, std::string_view key, Read read) {
  const toml::node& node = require_key(file, file.root, key);
  return file.at(node, [&] { return read(node); });
}

std::vector<double> read_coefficients(const TomlFile& file, const std::vector<std::string>& names) {
  require_key(file, file.root, "coefficients");
  const toml::table& section = section_of(file, file.root, "coefficients");
  require_known_keys(file, section, names, "a column of the terms");
  std::vector<double> coefficients;
  for (const std::string& name : names) {
    const toml::node& node = require_key(file, section, name);
    coefficients.push_back(file.at(node, [&] { return number_of(node); }));
  }
  return coefficients;
}

Times read_times(const TomlFile& file) {
  const auto is_true = [](const toml::node& node) {
    if (!node.is_boolean()) refuse("'updates' is true or false.");
    return node.as_boolean()->get();
  };
  return find_key(file.root, "updates") != nullptr && read_key(file, "updates", is_true)
             ? Times{Times::Kind::visits, {}}
             : Times();
}

std::vector<double> read_horizons(const toml::node& node) {
  const std::string typed = as_typed(node);
  std::vector<double> horizons;
  for (const std::string_view item : split(typed, ',')) horizons.push_back(parse_positive_duration(item));
  if (std::ranges::adjacent_find(horizons, std::greater_equal()) != horizons.end())
    refuse("list the horizons in rising order.");
  return horizons;
}

/// One for each horizon. They must not give a risk that falls as the horizon grows.
std::vector<double> read_constants(const toml::node& node, const PublishedModel& model) {
  std::vector<double> constants = numbers_of(node);
  if (constants.size() != std::max<std::size_t>(1, model.horizons.size())) refuse("give one number for each horizon.");
  for (double& value : model.link == Link::cox ? std::span(constants) : std::span<double>()) {
    if (!(value > 0 && value < 1)) refuse("baseline survival is above 0 and below 1, such as 0.8.");
    value = -std::log(value);
  }
  if (!std::ranges::is_sorted(constants))
    refuse("these give a risk that falls as the horizon grows. Check their order.");
  return constants;
}

std::shared_ptr<const Model> read_equation(const TomlFile& file, const Predictors& predictors, Link link) {
  if (!varying_columns(predictors.encoding).empty())
    read_key(file, "terms", [](const toml::node&) { refuse("varying() is for royston-parmar alone."); });
  auto model = std::make_shared<PublishedModel>(predictors, read_times(file));
  model->link = link;
  model->coefficients = read_coefficients(file, predictors.encoding.column_names());
  if (link != Link::points) model->horizons = read_key(file, "horizons", read_horizons);
  const bool has_constants = link != Link::points || find_key(file.root, "intercept") != nullptr;
  model->constants = has_constants ? read_key(file, link == Link::cox ? "survival" : "intercept",
                                              [&](const toml::node& node) { return read_constants(node, *model); })
                                   : std::vector{0.0};
  return model;
}

std::shared_ptr<const Model> read_spline_model(const TomlFile& file, const Predictors& predictors) {
  auto model = std::make_shared<RoystonParmarModel>(predictors, read_times(file));
  model->scale = read_key(file, "scale", [](const toml::node& node) { return parse_scale(as_typed(node)); });
  model->knots = read_key(file, "log-knots", [](const toml::node& node) {
    std::vector<double> knots = numbers_of(node);
    if (!are_spline_knots(knots)) refuse("list the logs of the knots' days in rising order, with the two outer ones.");
    if (knots.back() > std::log(150 * days_per_year))
      refuse("these are the logs of days, and {} is too large for one. Take their natural logs.", knots.back());
    return knots;
  });
  model->coefficients = read_key(file, "gamma", [&](const toml::node& node) {
    std::vector<double> gamma = numbers_of(node);
    if (gamma.size() != model->knots.size()) refuse("give as many gammas as knots, {}.", model->knots.size());
    return gamma;
  });
  std::ranges::copy(read_coefficients(file, coefficient_names(predictors.encoding, 0)),
                    std::back_inserter(model->coefficients));
  return model;
}

Table read_validations(const TomlFile& file) {
  Table table("validations");
  const toml::node* rows = find_key(file.root, "validation");
  if (rows == nullptr) return table;
  if (!rows->is_array_of_tables()) file.at(*rows, [] { refuse("start each validation with [[validation]]."); });
  for (const toml::node& row : *rows->as_array()) {
    std::vector<std::pair<std::string_view, const toml::node*>> entries;
    for (const auto& entry : *row.as_table()) entries.emplace_back(entry.first.str(), &entry.second);
    std::ranges::sort(entries, {}, [](const auto& entry) { return entry.second->source().begin.line; });
    Cells cells;
    for (const auto& entry : entries) {
      const toml::node& node = *entry.second;
      cells.push_back(file.at(node, [&] {
        return node.is_number() ? Cell(entry.first, number_of(node)) : Cell(entry.first, as_typed(node));
      }));
    }
    table.add_row(cells);
  }
  return table;
}

}  // namespace

PublishedFile read_published_file(const std::string& path) {
  const TomlFile file(path);
  if (find_key(file.root, "kind") == nullptr) {
    refuse(
        "{} is not a model. A published one starts with kind = \"cox\", \"logistic\", \"royston-parmar\" or "
        "\"points\".",
        path);
  }
  std::vector<std::string> names;
  for (const Kind& kind : kinds) names.push_back(kind.name);
  const std::size_t kind =
      read_key(file, "kind", [&](const toml::node& node) { return value::choose(as_typed(node), names); });
  std::vector<std::string> keys = kinds[kind].keys;
  keys.insert(keys.end(), common_keys.begin(), common_keys.end());
  require_known_keys(file, file.root, keys, "a key of this kind of model");

  const Predictors predictors = stated_predictors(file);
  const auto model = names[kind] == RoystonParmarModel::family_name
                         ? read_spline_model(file, predictors)
                         : read_equation(file, predictors, static_cast<Link>(kind));
  check_worked_examples(file, *model, predictors.encoding.terms());
  return {model, read_validations(file)};
}

std::string validations_as_toml(const Table& validations) {
  std::ostringstream text;
  for (std::size_t row = 0; row < validations.rows(); ++row) {
    text << "\n[[validation]]\n";
    for (const Column& column : validations.columns) {
      if (column.missing_at(row)) continue;
      text << column.name << " = ";
      column.is_text ? text << toml::value(column.text_at(row)) << '\n' : text << column.text_at(row) << '\n';
    }
  }
  return text.str();
}

}  // namespace prognosa
