#include "prognosa/models/published/typed_values.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/text.h"

namespace prognosa {
namespace {

/// Terms are named without spaces, but may be typed with them.
bool same_key(std::string_view a, std::string_view b) {
  const auto plain = [](std::string_view key) {
    std::string folded = fold_case(key);
    std::erase_if(folded, [](char c) { return c == ' ' || c == '`'; });
    return folded;
  };
  return plain(a) == plain(b);
}

}  // namespace

double number_of(const toml::node& node) {
  const double number = node.value<double>().value_or(NAN);
  if (!node.is_number() || !std::isfinite(number)) refuse("a number is needed here, with no quotes.");
  return number;
}

std::vector<double> numbers_of(const toml::node& node) {
  if (!node.is_array()) return {number_of(node)};
  std::vector<double> numbers;
  for (const toml::node& item : *node.as_array()) numbers.push_back(number_of(item));
  return numbers;
}

const toml::node* find_key(const toml::table& table, std::string_view key) {
  for (const auto& entry : table) {
    if (same_key(entry.first.str(), key)) return &entry.second;
  }
  return nullptr;
}

const toml::node& require_key(const TomlFile& file, const toml::table& table, std::string_view key) {
  if (const toml::node* node = find_key(table, key)) return *node;
  refuse("{}, line {}: '{}' is needed here. Add it.", file.path, std::max(1U, table.source().begin.line), key);
}

const toml::table& section_of(const TomlFile& file, const toml::table& parent, std::string_view name) {
  static const toml::table empty;
  const toml::node* node = find_key(parent, name);
  if (node == nullptr) return empty;
  if (!node->is_table()) file.at(*node, [&] { refuse("'{0}' must be a section: write [{0}].", name); });
  return *node->as_table();
}

void require_known_keys(const TomlFile& file, const toml::table& table, std::span<const std::string> known,
                        std::string_view what) {
  for (const auto& entry : table) {
    const std::string_view key = entry.first.str();
    file.at(entry.second, [&] {
      if (find_key(table, key) != &entry.second) refuse("'{}' is given twice. Keep one.", key);
      if (std::ranges::none_of(known, [&](const std::string& name) { return same_key(name, key); })) {
        refuse("'{}' is not {}.{}", key, what, suggest(key, known));
      }
    });
  }
}

}  // namespace prognosa
