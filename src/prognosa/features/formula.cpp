#include "prognosa/features/formula.h"

#include <algorithm>
#include <cmath>
#include <map>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

constexpr std::size_t most_terms = 20'000;

std::vector<std::size_t> sorted_variables(const Term& term) {
  std::vector<std::size_t> variables = term.variables;
  std::ranges::sort(variables);
  return variables;
}

/// Terms in order of first appearance, each once.
class TermSet {
 public:
  void add(const Term& term) {
    const auto [place, is_new] = places_.try_emplace(sorted_variables(term), terms_.size());
    if (is_new) terms_.push_back(term);
    terms_[place->second].varying |= term.varying;
    if (terms_.size() > most_terms) refuse("the formula has over {} terms. Use fewer.", with_thousands(most_terms));
  }

  void add(const TermSet& other) {
    for (const Term& term : other.terms_) add(term);
  }

  bool remove(const TermSet& unwanted) {
    const std::size_t before = terms_.size();
    TermSet kept;
    for (const Term& term : terms_) {
      if (!unwanted.places_.contains(sorted_variables(term))) kept.add(term);
    }
    *this = std::move(kept);
    return terms_.size() < before;
  }

  const std::vector<Term>& terms() const { return terms_; }

 private:
  std::vector<Term> terms_;
  std::map<std::vector<std::size_t>, std::size_t> places_;
};

/// Wilkinson and Rogers' (1973) notation.
class Expander {
 public:
  explicit Expander(const Vocabulary& names) : names_(names) {}

  TermSet expand(const Expression& e) {
    if (e.is_call("+")) return sum(e);
    if (e.is_call("(")) return expand(e.arguments[0]);
    if (e.is_call(":")) {
      const TermSet left = expand(e.arguments[0]);
      return interactions(left, expand(e.arguments[1]));
    }
    if (e.is_call("*")) {
      TermSet left = expand(e.arguments[0]);
      return crossed(std::move(left), expand(e.arguments[1]));
    }
    if (e.is_call("^")) return power(e);
    if (e.is_call("varying")) return varying(e);
    TermSet terms;
    if (e.source == ".") {
      for (const std::string& source : names_.everything()) terms.add(single(parse_expression(source)));
    } else if (e.is_call("history")) {
      for (const std::string& source : names_.history(e))
        terms.add({.variables = single(parse_expression(source)).variables, .is_of_history = true});
    } else if (e.source != "1") {
      require_variable(e);
      for (const Expression& variable : names_.matches(e)) terms.add(single(variable));
    }
    return terms;
  }

  std::vector<Expression> variables;

 private:
  static void require_variable(const Expression& e) {
    if (e.is_call("-")) refuse("'{}' has nothing to be taken from. Write all but x as '. - x'.", e.source);
    if (e.is_call("strata")) refuse("'{}' is not a term. Give the column to --strata.", e.source);
    if (e.kind == Expression::Kind::number || e.kind == Expression::Kind::text) {
      refuse("{} is not a term. Put a name with odd characters in backticks.", e.source);
    }
    if (e.kind == Expression::Kind::call && !e.source.starts_with(e.word + "(")) {
      refuse("'{0}' is not a term. For arithmetic or a comparison write I({0}){1}.", e.source,
             e.is_call("/") ? ", and for nesting a + a:b" : "");
    }
  }

  TermSet interactions(const TermSet& left, const TermSet& right) {
    products_ += left.terms().size() * right.terms().size();
    if (products_ > 10 * most_terms) refuse("the formula multiplies out to too many terms. Use fewer interactions.");
    TermSet products;
    for (const Term& a : left.terms()) {
      for (const Term& b : right.terms()) {
        Term product{a.variables, a.varying || b.varying};
        for (const std::size_t variable : b.variables) {
          if (std::ranges::count(a.variables, variable) == 0) product.variables.push_back(variable);
        }
        products.add(product);
      }
    }
    return products;
  }

  TermSet crossed(TermSet left, const TermSet& right) {
    const TermSet products = interactions(left, right);
    left.add(right);
    left.add(products);
    return left;
  }

  Term single(const Expression& e) {
    const auto [place, is_new] = places_.try_emplace(fold_case(e.label()), variables.size());
    if (is_new) variables.push_back(e);
    return {{place->second}};
  }

  TermSet sum(const Expression& e) {
    TermSet terms;
    for (const Expression& part : e.arguments) {
      if (!part.is_call("-")) {
        terms.add(expand(part));
        continue;
      }
      const Expression& removed = part.arguments[0];
      bool found = terms.remove(expand(removed));
      if (!found && removed.kind == Expression::Kind::name) {  // `.` holds an event as its count
        TermSet count;
        count.add(single(parse_expression("count(" + removed.source + ")")));
        found = terms.remove(count);
      }
      if (!found && !names_.is_set_aside(removed.label())) {
        refuse("'- {}' takes nothing away, since it is not among the terms before it.{}", removed.source,
               suggest(removed.label(), names_.everything()));
      }
    }
    return terms;
  }

  TermSet power(const Expression& e) {
    const TermSet base = expand(e.arguments[0]);
    const double degree = e.arguments[1].kind == Expression::Kind::number ? e.arguments[1].number : 0;
    if (base.terms().size() < 2 || degree < 1 || degree > 10 || degree != std::floor(degree)) {
      refuse("'{0}' is not a term. For a power write I({0}), and for all pairs (a + b + c)^2.", e.source);
    }
    TermSet terms = base;
    for (int d = 1; d < static_cast<int>(degree); ++d) terms = crossed(std::move(terms), base);
    return terms;
  }

  TermSet varying(const Expression& e) {
    if (e.arguments.size() != 1) refuse("'{}' must hold one term, such as varying(albumin).", e.source);
    const TermSet inner = expand(e.arguments[0]);
    TermSet terms;
    for (const Term& term : inner.terms()) terms.add({term.variables, true});
    return terms;
  }

  const Vocabulary& names_;
  std::map<std::string, std::size_t> places_;
  std::size_t products_ = 0;
};

}  // namespace

Formula Formula::parse(std::string_view text, const Vocabulary& names) {
  text = trim(text);
  if (text.starts_with("Surv("))
    refuse("give only the right side of the formula. The outcome is the cohort's time and event.");
  if (text.starts_with('~')) text.remove_prefix(1);
  Expander expander(names);
  Formula formula{.terms = expander.expand(parse_expression(text)).terms()};
  std::ranges::stable_sort(formula.terms, {}, [](const Term& term) { return term.variables.size(); });

  std::map<std::size_t, std::size_t> kept;  // variables that were taken away must not cost anybody their snapshot
  for (Term& term : formula.terms) {
    for (std::size_t& variable : term.variables) {
      const auto [place, is_new] = kept.try_emplace(variable, formula.variables.size());
      if (is_new) formula.variables.push_back(expander.variables[variable]);
      variable = place->second;
    }
  }
  return formula;
}

std::string Formula::label(const Term& term) const {
  std::vector<std::string> labels;
  for (const std::size_t variable : term.variables) labels.push_back(variables[variable].label());
  return join(labels, ":");
}

std::string Formula::typed(const Term& term) const {
  std::vector<std::string> sources;
  for (const std::size_t variable : term.variables) sources.push_back(variables[variable].source);
  return term.varying ? "varying(" + join(sources, ":") + ")" : join(sources, ":");
}

std::string Formula::text() const {
  std::vector<std::string> parts;
  for (const Term& term : terms) parts.push_back(typed(term));
  return parts.empty() ? "1" : join(parts, " + ");
}

bool Formula::uses_contrasts(const Term& term, std::size_t variable) const {
  const auto holds_rest = [&](const Term& other) {
    return other.variables.size() + 1 >= term.variables.size() &&
           std::ranges::all_of(term.variables, [&](std::size_t own) {
             return own == variable || std::ranges::find(other.variables, own) != other.variables.end();
           });
  };
  return term.variables.size() == 1 || std::any_of(terms.data(), &term, holds_rest);
}

}  // namespace prognosa
