#include "prognosa/base/results.h"

#include <algorithm>
#include <stdexcept>

namespace prognosa {

const Table* Results::find(std::string_view name) const {
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? nullptr : &*found;
}

const Table& Results::at(std::string_view name) const {
  if (const Table* found = find(name)) return *found;
  throw std::out_of_range("the results have no table " + std::string(name));
}

Table& Results::table(std::string_view name) {
  const auto found = std::ranges::find(tables, name, &Table::name);
  return found == tables.end() ? tables.emplace_back(std::string(name)) : *found;
}

}  // namespace prognosa
