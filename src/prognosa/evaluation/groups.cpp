#include "prognosa/evaluation/groups.h"

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {

Groups split_into_groups(const Column& column, std::span<const Row> rows, std::string_view noun,
                         const Context& context) {
  constexpr std::size_t most_groups = 100;
  const Column factor = as_factor(column);
  std::vector<std::vector<Row>> by_level(factor.levels.size());
  std::size_t ungrouped = 0;
  for (const Row row : rows) {
    if (factor.missing_at(row)) {
      ++ungrouped;
    } else {
      by_level[factor.codes[row]].push_back(row);
    }
  }
  if (ungrouped > 0) context.warn("no {}, and so in no group: {}.", column.name, count_of(ungrouped, noun));
  const std::vector<Row> used = rows_where(by_level.size(), [&](Row level) { return !by_level[level].empty(); });
  if (used.size() > most_groups) {
    refuse("--by: {} has {} values, and the limit is {}. Name a column of groups.", column.name, used.size(),
           most_groups);
  }
  return {take(factor.levels, used), take(by_level, used)};
}

}  // namespace prognosa
