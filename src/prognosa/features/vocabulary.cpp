#include "prognosa/features/vocabulary.h"

#include <algorithm>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"
#include "prognosa/features/input.h"

namespace prognosa {
namespace {

bool holds(const std::vector<std::string>& names, std::string_view wanted) {
  return std::ranges::any_of(names, [&](const std::string& name) { return same_name(name, wanted); });
}

bool fits(std::string_view pattern, std::string_view name) {
  const std::size_t star = pattern.find('*');
  if (star == std::string_view::npos) return pattern == name;
  if (!name.starts_with(pattern.substr(0, star))) return false;
  name.remove_prefix(star);
  pattern.remove_prefix(star + 1);
  // The earliest place of each middle part leaves the most for the rest.
  for (std::size_t next = pattern.find('*'); next != std::string_view::npos; next = pattern.find('*')) {
    const std::size_t found = name.find(pattern.substr(0, next));
    if (found == std::string_view::npos) return false;
    name.remove_prefix(found + next);
    pattern.remove_prefix(next + 1);
  }
  return name.ends_with(pattern);
}

std::vector<std::string> joined(std::initializer_list<const std::vector<std::string>*> lists) {
  std::vector<std::string> all;
  for (const auto* list : lists) all.insert(all.end(), list->begin(), list->end());
  return all;
}

std::vector<std::string> names_fitting(const std::string& pattern, std::vector<std::string> names,
                                       const Expression& term) {
  const std::string folded = fold_case(pattern);
  const std::string known = suggest(pattern, names);
  std::erase_if(names, [&](const std::string& name) { return !fits(folded, fold_case(name)); });
  if (names.empty()) refuse("in '{}', no name fits '{}'.{}", term.source, pattern, known);
  std::ranges::sort(names);
  return names;
}

/// The source of `e`, with `name` in place of `pattern`.
std::string with_name(const Expression& e, const std::string& pattern, const std::string& name) {
  if (e.kind == Expression::Kind::name) return e.word == pattern ? quote_name(name) : e.source;
  std::string source = e.source;
  std::size_t place = e.source.starts_with(e.word + "(") ? e.word.size() : 0;
  for (const Expression& argument : e.arguments) {
    place = source.find(argument.source, place);
    const std::string replaced = with_name(argument, pattern, name);
    source.replace(place, argument.source.size(), replaced);
    place += replaced.size();
  }
  return source;
}

/// Whether the name is the first argument of a summary, and so a record's.
bool is_summarised(const Expression& e, const std::string& name) {
  if (e.kind == Expression::Kind::call && is_input(e)) return std::ranges::count(e.names(), name) > 0;
  return std::ranges::any_of(e.arguments, [&](const Expression& argument) { return is_summarised(argument, name); });
}

}  // namespace

std::vector<Expression> Vocabulary::matches(const Expression& variable) const {
  std::vector<std::string> patterns = variable.names();
  std::erase_if(patterns, [&](const std::string& name) { return name.find('*') == std::string::npos; });
  if (patterns.empty()) return {variable};
  const std::string& pattern = patterns.front();
  const std::vector<std::string> all = joined({&columns, &measurements, &events, &ungrouped_events});
  if (all.empty() || holds(all, pattern)) return {variable};  // a saved model's names, or one with a star in it
  std::vector<Expression> variables;
  for (const std::string& name :
       names_fitting(pattern,
                     is_summarised(variable, pattern) ? joined({&measurements, &events, &ungrouped_events})
                                                      : joined({&columns, &measurements}),
                     variable))
    variables.push_back(parse_expression(with_name(variable, pattern, name)));
  return variables;
}

bool Vocabulary::is_set_aside(std::string_view name) const { return holds(set_aside, name); }

std::vector<std::string> Vocabulary::everything() const {
  std::vector<std::string> terms;
  for (const std::string& name : columns) terms.push_back(quote_name(name));
  for (const std::string& name : measurements) terms.push_back(quote_name(name));
  for (const std::string& name : events) terms.push_back(fmt::format("count({})", quote_name(name)));
  return terms;
}

std::vector<std::string> Vocabulary::history(const Expression& call) const {
  const std::vector<std::string> known = joined({&measurements, &events, &ungrouped_events});
  if (known.empty())
    refuse("'{}' needs a cohort with measurements or events. Give a cohort that holds them.", call.source);
  std::vector<std::string> names;
  std::string window;
  for (const Expression& argument : call.arguments) {
    const bool is_window = argument.kind == Expression::Kind::number && &argument == &call.arguments.back() &&
                           (argument.keyword.empty() || argument.keyword == "window");
    if (is_window) {
      window = "," + argument.source;
    } else if (argument.kind != Expression::Kind::name || !argument.keyword.empty()) {
      refuse("'{}' takes names and then a window, as in history(albumin, chemo, 90d).", call.source);
    } else if (argument.word.find('*') != std::string::npos && !holds(known, argument.word)) {
      std::ranges::move(names_fitting(argument.word, known, call), std::back_inserter(names));
    } else if (!holds(known, argument.word)) {
      refuse("in '{}', '{}' is neither a measurement nor an event.{}", call.source, argument.word,
             suggest(argument.word, known));
    } else {
      names.push_back(argument.word);
    }
  }
  std::vector<std::string> terms;
  for (const std::string& name : names.empty() ? joined({&measurements, &events}) : names) {
    const std::string typed = quote_name(name);
    if (holds(measurements, name)) {
      for (const char* summary : {"count", "first", "last", "min", "max", "sd"})
        terms.push_back(fmt::format("{}({}{})", summary, typed, window));
    } else {
      terms.push_back(fmt::format("count({})", typed));
      terms.push_back(fmt::format("count({}{})", typed, window.empty() ? ",180d" : window));
    }
  }
  return terms;
}

}  // namespace prognosa
