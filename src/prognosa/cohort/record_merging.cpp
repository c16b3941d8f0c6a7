#include "prognosa/cohort/record_merging.h"

#include <algorithm>
#include <map>

#include "prognosa/base/text.h"
#include "prognosa/cohort/units.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {

Series merge_series(std::span<const Series* const> parts) {
  Series all{.name = parts.empty() ? "" : parts.front()->name};
  Column units = text_column("", {}, {});
  std::vector<std::string> unsettled;
  for (const Series* part : parts) {
    all.patient.insert(all.patient.end(), part->patient.begin(), part->patient.end());
    all.time.insert(all.time.end(), part->time.begin(), part->time.end());
    all.value.insert(all.value.end(), part->value.begin(), part->value.end());
    units.codes.resize(all.value.size(),
                       part->units.size() == 1 ? static_cast<std::int32_t>(units.levels.size()) : no_level);
    if (part->units.size() == 1) units.levels.push_back(part->units.front());
    if (part->units.size() > 1) unsettled = part->units;
  }
  if (all.time.empty()) return all;
  if (all.value.size() < all.time.size()) all.value.clear();
  if (!all.value.empty()) settle_units(all, std::move(units), {});
  if (!unsettled.empty()) all.units = unsettled;
  const std::vector<Row> order = group_by_key(sorted_order(all.time), all.patient, std::ranges::max(all.patient) + 1);
  all.patient = take(all.patient, order);
  all.time = take(all.time, order);
  if (!all.value.empty()) all.value = take(all.value, order);
  all.line.resize(order.size());
  return all;
}

Records merge_records(std::vector<Records> tables) {
  std::vector<std::string> files;
  std::map<std::string, std::vector<Series*>> by_name;
  for (Records& table : tables) {
    files.push_back(table.file);
    for (Series& series : table.series) by_name[fold_case(series.name)].push_back(&series);
  }
  std::vector<std::vector<Series*>> groups;
  for (auto& [name, parts] : by_name) groups.push_back(std::move(parts));
  Records merged{.file = join_some(files, ", ", 1), .series = std::vector<Series>(groups.size())};
  parallel_for(groups.size(), [&](std::size_t s) {
    const std::vector<Series*>& parts = groups[s];
    merged.series[s] = parts.size() == 1 ? std::move(*parts.front())
                                         : merge_series(std::vector<const Series*>(parts.begin(), parts.end()));
    if (tables.size() > 1) std::ranges::fill(merged.series[s].line, 0);
    for (Series* part : parts) *part = {};
  });
  std::ranges::sort(merged.series, {}, &Series::name);
  return merged;
}

}  // namespace prognosa
