#pragma once

// Debug builds of toml++ assert on some malformed files, which its next step then refuses properly.
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <algorithm>
#include <string>

#include "prognosa/base/error.h"
#include "prognosa/base/files.h"
#include "prognosa/base/text.h"

namespace prognosa {

/// A TOML document whose refusals name their line.
struct TomlFile {
  explicit TomlFile(std::string file) : path(std::move(file)) {
    try {
      root = toml::parse(read_file(path));
    } catch (const toml::parse_error& error) {
      refuse("{}, line {}: {}. Correct the TOML.", path, error.source().begin.line, error.description());
    }
  }

  /// The top key of this name, in any case, or null.
  const toml::node* section(std::string_view name) const {
    for (const auto& [key, node] : root) {
      if (same_name(key, name)) return &node;
    }
    return nullptr;
  }

  /// Runs `work`, and gives any refusal the line of `node`.
  template <class Work>
  decltype(auto) at(const toml::node& node, Work work) const {
    try {
      return work();
    } catch (const InputError& error) {
      refuse("{}, line {}: {}", path, node.source().begin.line, error.what());
    }
  }

  std::string path;
  toml::table root;
};

/// A key as its option is spelt: in lower case, with dashes.
inline std::string key_name(std::string_view key) {
  std::string name = fold_case(key);
  std::ranges::replace(name, '_', '-');
  return name;
}

/// A value as it would be typed on the command line, with `separator` between the items of a list.
inline std::string as_typed(const toml::node& node, std::string_view separator = ",") {
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* whole = node.as_integer()) return fmt::to_string(whole->get());
  if (const auto* number = node.as_floating_point()) return fmt::to_string(number->get());
  if (const auto* flag = node.as_boolean()) return fmt::to_string(flag->get());
  if (const auto* date = node.as_date())
    return fmt::format("{:04}-{:02}-{:02}", date->get().year, date->get().month, date->get().day);
  if (!node.is_array()) refuse("the value must be text, a number, a date or a list.");
  std::string typed;
  for (const toml::node& item : *node.as_array())
    typed += (typed.empty() ? "" : std::string(separator)) + as_typed(item, separator);
  return typed;
}

}  // namespace prognosa
