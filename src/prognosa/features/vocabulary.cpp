#include "prognosa/features/vocabulary.h"

#include <algorithm>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

bool holds(const std::vector<std::string>& names, std::string_view wanted) {
  return std::ranges::any_of(names, [&](const std::string& name) { return same_name(name, wanted); });
}

}  // namespace

bool Vocabulary::is_set_aside(std::string_view name) const { return holds(set_aside, name); }

std::vector<std::string> Vocabulary::everything() const {
  std::vector<std::string> terms;
  for (const std::string& name : columns) terms.push_back(quote_name(name));
  for (const std::string& name : measurements) terms.push_back(quote_name(name));
  for (const std::string& name : events) terms.push_back(fmt::format("count({})", quote_name(name)));
  return terms;
}

std::vector<std::string> Vocabulary::history(const Expression& call) const {
  std::vector<std::string> known = measurements;
  known.insert(known.end(), events.begin(), events.end());
  if (known.empty())
    refuse("'{}' needs a cohort with measurements or events. Give a folder that holds them.", call.source);
  std::vector<std::string> names;
  std::string window;
  for (const Expression& argument : call.arguments) {
    const bool is_window = argument.kind == Expression::Kind::number && &argument == &call.arguments.back() &&
                           (argument.keyword.empty() || argument.keyword == "window");
    if (is_window) {
      window = "," + argument.source;
    } else if (argument.kind != Expression::Kind::name || !argument.keyword.empty()) {
      refuse("'{}' takes names and then a window, as in history(albumin, chemo, 90d).", call.source);
    } else if (!holds(known, argument.word)) {
      refuse("in '{}', '{}' is neither a measurement nor an event.{}", call.source, argument.word,
             suggest(argument.word, known));
    } else {
      names.push_back(argument.word);
    }
  }
  std::vector<std::string> terms;
  for (const std::string& name : names.empty() ? known : names) {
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
