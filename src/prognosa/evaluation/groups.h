#pragma once

#include <span>
#include <string>
#include <vector>

#include "prognosa/base/column.h"
#include "prognosa/base/context.h"

namespace prognosa {

struct Groups {
  std::vector<std::string> names;
  std::vector<std::vector<Row>> rows;
};

/// `rows` by their level of the `--by` column, in their order, with no empty group. Warns of those that have none,
/// calling each a `noun`.
Groups split_into_groups(const Column& column, std::span<const Row> rows, std::string_view noun,
                         const Context& context);

}  // namespace prognosa
