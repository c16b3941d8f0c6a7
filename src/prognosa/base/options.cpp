#include "prognosa/base/options.h"

#include <cmath>

#include "prognosa/base/text.h"

namespace prognosa {

OptionList combine(std::initializer_list<OptionList> lists) {
  OptionList all;
  for (const OptionList& list : lists) {
    for (const OptionInfo* option : list) {
      if (find_option(all, option->name) == nullptr) all.push_back(option);
    }
  }
  return all;
}

const OptionInfo* find_option(const OptionList& options, std::string_view name) {
  const auto found = std::ranges::find(options, name, &OptionInfo::name);
  return found == options.end() ? nullptr : *found;
}

std::vector<std::string> option_names(const OptionList& options) {
  std::vector<std::string> names;
  for (const OptionInfo* option : options) names.emplace_back(option->name);
  return names;
}

std::string_view Settings::text(const OptionInfo& option) const {
  if (const auto found = values_.find(option.name); found != values_.end()) return found->second;
  if (option.fallback.empty()) refuse("--{} {} is needed: {}", option.name, option.value_name, option.help);
  return option.fallback;
}

void Settings::check(const OptionList& options, std::string_view owner) const {
  for (const auto& [name, text] : values_) {
    const OptionInfo* option = find_option(options, name);
    if (option == nullptr) refuse("{} has no option '{}'.{}", owner, name, suggest(name, option_names(options)));
    try {
      option->check(text);
    } catch (const InputError& error) {
      refuse("--{}: {}", name, error.what());
    }
  }
}

Settings Settings::only(const OptionList& options) const {
  Settings kept = *this;
  std::erase_if(kept.values_, [&](const auto& entry) { return find_option(options, entry.first) == nullptr; });
  return kept;
}

Settings Settings::over(const Settings& defaults) const {
  Settings merged = *this;
  merged.values_.insert(defaults.values_.begin(), defaults.values_.end());
  return merged;
}

namespace value {

bool flag(std::string_view given) { return choose(given, {"false", "true"}) == 1; }

std::string text(std::string_view given) {
  if (trim(given).empty()) refuse("the value is empty. Give one, or leave the option out.");
  return std::string(given);
}

std::vector<std::string> list(std::string_view given) {
  std::vector<std::string> items;
  for (const std::string_view item : split(given, ',')) {
    if (item.empty()) refuse("'{}' has an empty item. Put one comma between items.", given);
    if (std::ranges::find(items, item) == items.end()) items.emplace_back(item);
  }
  return items;
}

std::function<std::int64_t(std::string_view)> whole_number(std::int64_t least, std::int64_t most) {
  return [=](std::string_view given) {
    const double parsed = parse_number(trim(given)).value_or(NAN);
    if (parsed != std::floor(parsed) || parsed < static_cast<double>(least) || parsed > static_cast<double>(most)) {
      refuse("'{}' must be a whole number from {} to {}.", given, least, most);
    }
    return static_cast<std::int64_t>(parsed);
  };
}

std::function<double(std::string_view)> number(double least, double most) {
  return [=](std::string_view given) {
    const double parsed = parse_number(trim(given)).value_or(NAN);
    if (!(parsed >= least && parsed <= most)) refuse("'{}' must be a number from {} to {}.", given, least, most);
    return parsed;
  };
}

double fraction(std::string_view given) {
  const double parsed = parse_number(trim(given)).value_or(NAN);
  if (!(parsed > 0 && parsed < 1)) refuse("'{}' must be above 0 and below 1, such as 0.25.", given);
  return parsed;
}

std::size_t choose(std::string_view given, const std::vector<std::string>& names) {
  const auto found = std::ranges::find_if(names, [&](const std::string& name) { return same_name(name, trim(given)); });
  if (found == names.end()) refuse("'{}' is not known.{}", given, suggest(given, names));
  return static_cast<std::size_t>(found - names.begin());
}

}  // namespace value
}  // namespace prognosa
