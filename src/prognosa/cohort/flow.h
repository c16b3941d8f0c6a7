#pragma once

#include <cstddef>
#include <string_view>

#include "prognosa/base/table.h"

namespace prognosa {

/// Adds a row to a table of patient flow: rule, patients, left_out. Gives how many were left out.
inline std::size_t add_flow_step(Table& flow, std::string_view rule, std::size_t patients) {
  const double lost = flow.rows() == 0 ? missing : flow.at("patients").numbers.back() - static_cast<double>(patients);
  flow.add_row({{"rule", rule}, {"patients", patients}, {"left_out", lost}});
  return lost > 0 ? static_cast<std::size_t>(lost) : 0;
}

}  // namespace prognosa
