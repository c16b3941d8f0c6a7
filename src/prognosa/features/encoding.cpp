#include "prognosa/features/encoding.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/text.h"
#include "prognosa/features/arguments.h"
#include "prognosa/features/term_checks.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/numeric/splines.h"

namespace prognosa {
namespace {

constexpr std::size_t most_columns = 20'000;

std::vector<double> learn_knots(const Expression& spline, const Column& column) {
  if (column.is_text) refuse("'{}' needs numbers, and its column is text.", spline.source);
  const Expression* argument = Arguments(spline, {"x", "knots"}, 1).find("knots");
  std::vector<double> given = argument == nullptr ? std::vector{5.0} : constant_numbers(*argument, spline);
  std::ranges::sort(given);
  const bool is_count = given.size() == 1 && given[0] >= 3 && given[0] <= 20 && given[0] == std::floor(given[0]);
  const bool are_places = given.size() >= 3 && std::ranges::adjacent_find(given) == given.end() &&
                          std::isfinite(given.back() - given.front());
  if (!is_count && !are_places) {
    refuse("'{}' needs 3 to 20 knots, as in rcs(age, 4), or their places, as in rcs(age, c(40, 60, 80)).",
           spline.source);
  }
  std::vector<double> sorted;
  std::ranges::copy_if(column.numbers, std::back_inserter(sorted), [](double value) { return std::isfinite(value); });
  sort_values(sorted);
  const std::size_t wanted = is_count ? static_cast<std::size_t>(given[0]) : given.size();
  std::vector<double> knots = is_count ? rcs_knots(sorted, wanted) : given;
  const std::size_t distinct = sorted.size() - std::ranges::unique(sorted).size();
  if (knots.size() < 3 || distinct < wanted) {
    refuse("'{}' has {}, too few or too heaped for {} knots. Use fewer knots, or factor().", spline.source,
           count_of(distinct, "distinct value"), wanted);
  }
  return knots;
}

Coding learn_levels(const Column& factor, const std::vector<std::string>& without_deaths) {
  Coding coding{.is_factor = true, .levels_without_deaths = without_deaths};
  const std::vector<std::size_t> counts = level_counts(factor);
  for (std::size_t level = 0; level < counts.size(); ++level) {
    if (counts[level] > 0) coding.levels.push_back(factor.levels[level]);
  }
  coding.levels.insert(coding.levels.end(), without_deaths.begin(), without_deaths.end());
  return coding;
}

std::vector<std::int32_t> codes_in(const Coding& coding, const Column& factor) {
  std::map<std::string_view, std::int32_t> exact;
  for (const std::string& level : coding.levels) exact.emplace(level, exact.size());
  std::vector<std::int32_t> new_codes;
  for (const std::string& level : factor.levels) {
    const auto found = exact.find(level);
    const std::int32_t code = found == exact.end() ? find_level(coding.levels, level) : found->second;
    new_codes.push_back(code == no_level ? unseen_level : code);
  }
  std::vector<std::int32_t> codes = factor.codes;
  recode(codes, new_codes);
  return codes;
}

}  // namespace

Encoding::Encoding(Terms terms, std::vector<Coding> codings) : terms_(std::move(terms)), codings_(std::move(codings)) {
  const std::vector<Term>& all = terms_.formula().terms;
  for (std::size_t t = 0; t < all.size(); ++t) {
    std::vector<DesignColumn> products{{.term = t}};
    for (const std::size_t variable : all[t].variables) {
      const std::vector<DesignColumn> parts = parts_of(all[t], variable);
      if (columns_.size() + products.size() * parts.size() > most_columns) {
        refuse(
            "with '{}' the terms make over {} columns. Leave out a column that has a level for each patient, or "
            "merge levels.",
            terms_.formula().label(all[t]), with_thousands(most_columns));
      }
      std::vector<DesignColumn> longer;
      for (const DesignColumn& part : parts) {
        for (DesignColumn product : products) {
          product.name += (product.parts.empty() ? "" : ":") + part.name;
          product.parts.push_back(part.parts.front());
          longer.push_back(std::move(product));
        }
      }
      products = std::move(longer);
    }
    columns_.insert(columns_.end(), products.begin(), products.end());
  }
}

/// The variable's own columns, as they enter `term`.
std::vector<DesignColumn> Encoding::parts_of(const Term& term, std::size_t variable) const {
  const Expression& expression = terms_.formula().variables[variable];
  const Coding& coding = codings_[variable];
  std::vector<DesignColumn> parts;
  const auto add = [&](std::size_t index, std::string name) {
    parts.push_back({.name = std::move(name), .parts = {{variable, index}}});
  };
  if (coding.is_factor) {
    // A factor of one level keeps its column, which is constant and so shows as having no estimate.
    const bool has_reference = coding.levels.size() > 1 && terms_.formula().uses_contrasts(term, variable);
    for (std::size_t level = has_reference ? 1 : 0; level < coding.levels.size(); ++level) {
      add(level, expression.label() + "=" + coding.levels[level]);
    }
  } else if (expression.is_call("bins")) {
    for (const std::size_t bin : terms_.inputs_of(variable)) add(parts.size(), terms_.inputs()[bin].label);
  } else {
    add(0, expression.label());
    for (std::size_t j = 1; j + 1 < coding.knots.size(); ++j) add(j, expression.label() + std::string(j, '\''));
  }
  return parts;
}

Encoding Encoding::learn(Terms terms, const Frame& frame,
                         const std::vector<std::vector<std::string>>& levels_without_deaths) {
  std::vector<Coding> codings(frame.variables.size());
  parallel_for(codings.size(), [&](std::size_t v) {
    const Column& column = *frame.variables[v].front();
    if (const Expression& variable = terms.formula().variables[v]; variable.is_call("rcs")) {
      codings[v].knots = learn_knots(variable, column);
    } else if (column.is_text) {
      check_reference_level(variable, column);
      codings[v] =
          learn_levels(column, levels_without_deaths.empty() ? std::vector<std::string>() : levels_without_deaths[v]);
    }
  });
  return {std::move(terms), std::move(codings)};
}

std::vector<std::string> Encoding::column_names() const {
  std::vector<std::string> names(columns_.size());
  std::ranges::transform(columns_, names.begin(), &DesignColumn::name);
  return names;
}

Design Encoding::apply(const Frame& frame) const {
  Design design{.rows = frame.rows,
                .variables = std::vector<Design::Variable>(codings_.size()),
                .columns = columns_,
                .gaps = gaps_};
  parallel_for(codings_.size(), [&](std::size_t v) {
    const Coding& coding = codings_[v];
    const Column& column = *frame.variables[v].front();
    if (coding.is_factor != column.is_text) refuse("the model file is damaged: its levels do not fit its terms.");
    if (coding.is_factor) {
      design.variables[v].codes = codes_in(coding, column);
      return;
    }
    design.variables[v].columns = frame.variables[v];
    for (std::size_t j = 0; j + 2 < coding.knots.size(); ++j) {
      std::vector<double> bend(frame.rows);
      std::ranges::transform(column.numbers, bend.begin(), [&](double x) { return rcs_column(x, coding.knots, j); });
      design.variables[v].columns.push_back(std::make_shared<Column>(number_column("", std::move(bend))));
    }
  });
  return design;
}

void Encoding::centre(Design& training) {
  const std::vector<double> means = training.column_means();
  for (std::size_t j = 0; j < columns_.size(); ++j) columns_[j].centre += means[j];
  training.columns = columns_;
}

void Encoding::allow_missing(std::span<const std::size_t> variables, std::optional<GapFiller> gaps) {
  for (const std::size_t v : variables) codings_[v].may_be_missing = true;
  keeps_gaps_ = !gaps;
  if (gaps) gaps_ = std::make_shared<GapFiller>(std::move(*gaps));
}

/// Cautions of the missing values that are allowed: by name where a row has few.
void Encoding::note_gaps(const Frame& frame, Notes& notes) const {
  constexpr std::size_t most_named = 3;
  const bool imputes = gaps_ && gaps_->covariance.rows() > 0;
  const auto knows_nothing = [&](Row row) {
    return std::ranges::all_of(frame.inputs, [&](const SharedColumn& input) { return input->missing_at(row); });
  };
  if (imputes) notes.refuse_where(knows_nothing, "every input is missing");
  const std::vector<Row> allowed = rows_where(codings_.size(), [&](Row v) { return codings_[v].may_be_missing; });
  std::vector<std::size_t> counts(allowed.empty() ? 0 : frame.rows);
  for (const Row v : allowed) {
    const Column& column = *frame.variables[v].front();
    for (Row row = 0; row < frame.rows; ++row) counts[row] += column.missing_at(row) ? 1 : 0;
  }
  for (const Row v : allowed) {
    const Column& column = *frame.variables[v].front();
    notes.caution_where(
        [&](Row row) { return counts[row] <= most_named && column.missing_at(row); },
        terms_.formula().variables[v].label() + (imputes ? " is missing, and was imputed" : " is missing"));
  }
  for (const std::size_t count : std::set(counts.begin(), counts.end())) {
    if (count <= most_named) continue;
    notes.caution_where(
        [&](Row row) { return counts[row] == count; },
        fmt::format("{} of {} terms are missing{}", count, codings_.size(), imputes ? ", and were imputed" : ""));
  }
}

void Encoding::refuse_unusable(const Frame& frame, const Design& design, Notes& notes) const {
  note_gaps(frame, notes);
  for (std::size_t v = 0; v < codings_.size(); ++v) {
    const Column& column = *frame.variables[v].front();
    const std::string label = v == terms_.strata_variable() ? "the stratum" : terms_.formula().variables[v].label();
    if (!column.is_text && std::ranges::all_of(column.numbers, [](double value) { return std::isfinite(value); }))
      continue;
    if (!codings_[v].may_be_missing) {
      notes.refuse_where([&](Row row) { return column.missing_at(row); },
                         label + (keeps_gaps_ ? " is missing, which it never was in training" : " is missing"));
    }
    if (!column.is_text) {
      notes.refuse_where([&](Row row) { return std::isinf(column.numbers[row]); }, label + " is infinite or undefined");
      continue;
    }
    const std::vector<std::int32_t>& codes = design.variables[v].codes;
    const auto with_deaths = std::ssize(codings_[v].levels) - std::ssize(codings_[v].levels_without_deaths);
    notes.refuse_where([&](Row row) { return codes[row] == unseen_level; },
                       label + " has a level that the model never saw");
    notes.refuse_where([&](Row row) { return codes[row] >= with_deaths; },
                       label + " has a level in which no training patient died");
  }
}

Json Encoding::to_json() const {
  Json json = terms_.to_json();
  Json& variables = json["variables"] = Json::array();
  for (std::size_t v = 0; v < codings_.size(); ++v) {
    const Coding& coding = codings_[v];
    Json& variable = variables.emplace_back(Json{{"name", terms_.formula().variables[v].label()}});
    if (coding.is_factor) variable["levels"] = coding.levels;
    if (!coding.levels_without_deaths.empty()) variable["levels_without_deaths"] = coding.levels_without_deaths;
    if (!coding.knots.empty()) variable["knots"] = coding.knots;
    if (coding.may_be_missing) variable["may_be_missing"] = true;
  }
  if (keeps_gaps_) json["keeps_gaps"] = true;
  if (gaps_) json["gaps"] = gaps_->to_json();
  json["columns"] = json["centres"] = Json::array();
  for (const DesignColumn& column : columns_) {
    json["columns"].push_back(column.name);
    json["centres"].push_back(column.centre);
  }
  return json;
}

Encoding Encoding::from_json(const Json& json) {
  Terms terms = Terms::from_json(json);
  std::vector<Coding> codings;
  for (const Json& variable : json.at("variables")) {
    codings.push_back({.is_factor = variable.contains("levels"),
                       .levels = variable.value("levels", std::vector<std::string>()),
                       .levels_without_deaths = variable.value("levels_without_deaths", std::vector<std::string>()),
                       .knots = variable.value("knots", std::vector<double>()),
                       .may_be_missing = variable.value("may_be_missing", false)});
  }
  require_intact(codings.size() == terms.formula().variables.size(), "variables");
  Encoding encoding(std::move(terms), std::move(codings));
  const auto names = list_of_size<std::string>(json, "columns", encoding.columns_.size());
  const auto centres = list_of_size<double>(json, "centres", encoding.columns_.size());
  for (std::size_t j = 0; j < centres.size(); ++j) {
    require_intact(names[j] == encoding.columns_[j].name, "columns");
    encoding.columns_[j].centre = centres[j];
  }
  if (json.contains("gaps"))
    encoding.gaps_ = std::make_shared<GapFiller>(GapFiller::from_json(json["gaps"], centres.size()));
  encoding.keeps_gaps_ = json.value("keeps_gaps", false);
  const auto strata = encoding.terms_.strata_variable();
  require_intact(encoding.gaps_ || encoding.keeps_gaps_
                     ? !strata || !encoding.codings_[*strata].may_be_missing
                     : std::ranges::none_of(encoding.codings_, &Coding::may_be_missing),
                 "rules for missing values");
  return encoding;
}

}  // namespace prognosa
