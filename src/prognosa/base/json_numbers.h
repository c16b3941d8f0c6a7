#pragma once

#include <nlohmann/json.hpp>

#include <vector>

#include "prognosa/base/error.h"
#include "prognosa/base/json.h"

// Reading the parts of a model file. JSON has no infinity or NaN, and writes them as null.
namespace prognosa {

inline double number_or(const Json& json, double if_null) { return json.is_null() ? if_null : json.get<double>(); }

/// Refuses a model file whose parts do not fit together.
inline void require_intact(bool holds, std::string_view part) {
  if (!holds) refuse("its {} do not fit the rest", part);
}

template <class T>
std::vector<T> list_of_size(const Json& parent, const char* key, std::size_t size) {
  auto values = parent.at(key).get<std::vector<T>>();
  require_intact(values.size() == size, key);
  return values;
}

}  // namespace prognosa
