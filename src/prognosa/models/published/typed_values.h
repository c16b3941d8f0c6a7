#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/base/toml_file.h"

// The kinds of value in a published model's file. Each refuses a node of another kind.
namespace prognosa {

double number_of(const toml::node& node);

/// A list, or one number.
std::vector<double> numbers_of(const toml::node& node);

/// The value of `key`, in any case, or null.
const toml::node* find_key(const toml::table& table, std::string_view key);
const toml::node& require_key(const TomlFile& file, const toml::table& table, std::string_view key);

/// A section of the file, which is empty if it is absent.
const toml::table& section_of(const TomlFile& file, const toml::table& parent, std::string_view name);

/// Refuses a key that is not among `known`, and gives the nearest. `what` they are closes the message.
void require_known_keys(const TomlFile& file, const toml::table& table, std::span<const std::string> known,
                        std::string_view what);

}  // namespace prognosa
