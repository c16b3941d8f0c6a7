#pragma once

#include <string>

#include "prognosa/base/results.h"

// Tables for programs: every number in full, and nothing left out.
namespace prognosa {

/// `{"table": [{"column": value, ...}, ...], ...}`, with null for no value. It holds no `<`, so it can sit in a page.
std::string to_json_text(const std::deque<Table>& tables);

/// Text that a spreadsheet would take for a formula gets an apostrophe before it.
std::string to_csv_text(const Table& table);

}  // namespace prognosa
