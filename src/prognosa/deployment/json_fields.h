#pragma once

#include <nlohmann/json.hpp>

#include "prognosa/base/error.h"
#include "prognosa/base/json.h"
#include "prognosa/base/missing.h"
#include "prognosa/base/text.h"

// Reading a request, whose refusals name the place in it.
namespace prognosa {

/// Null if it is absent or null.
inline const Json* member_of(const Json& object, std::string_view key) {
  const auto found = object.is_object() ? object.find(key) : object.end();
  return found == object.end() || found->is_null() ? nullptr : &*found;
}

/// Runs `work`, and puts `place` before any refusal.
template <class Work>
decltype(auto) within(std::string_view place, Work work) {
  try {
    return work();
  } catch (const InputError& error) {
    refuse("{}: {}", place, error.what());
  }
}

inline void require_keys(const Json& object, const std::vector<std::string>& known) {
  if (!object.is_object()) refuse("it must be an object, with some of {}.", join(known, ", "));
  for (const auto& entry : object.items()) {
    if (std::ranges::count(known, entry.key()) == 0)
      refuse("'{}' is not known.{}", entry.key(), suggest(entry.key(), known));
  }
}

/// Calls `read` on each item of any list under `key`.
template <class Read>
void for_each_item(const Json& object, std::string_view key, Read read) {
  const Json* list = member_of(object, key);
  if (list != nullptr && !list->is_array()) refuse("{} must be a list.", key);
  for (std::size_t i = 0; list != nullptr && i < list->size(); ++i) {
    try {
      read((*list)[i]);
    } catch (const InputError& error) {
      refuse("{}[{}]: {}", key, i, error.what());
    }
  }
}

/// Empty if there is none.
inline std::string text_in(const Json& object, std::string_view key) {
  const Json* value = member_of(object, key);
  if (value != nullptr && !value->is_string()) refuse("{} must be text.", key);
  return value == nullptr ? "" : std::string(trim(value->get_ref<const std::string&>()));
}

/// Missing if there is none.
inline double number_in(const Json& object, std::string_view key) {
  const Json* value = member_of(object, key);
  if (value != nullptr && !value->is_number()) refuse("{} must be a number.", key);
  return value == nullptr ? missing : value->get<double>();
}

}  // namespace prognosa
