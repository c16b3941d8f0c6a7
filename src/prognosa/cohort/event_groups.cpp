#include "prognosa/cohort/event_groups.h"

#include <algorithm>
#include <set>

#include "prognosa/base/text.h"
#include "prognosa/cohort/charlson.h"
#include "prognosa/cohort/problems.h"
#include "prognosa/numeric/sort.h"

namespace prognosa {
namespace {

/// Codes are written with and without their dots, and in either case.
std::string plain_code(std::string_view code) {
  std::string plain = fold_case(code);
  std::erase(plain, '.');
  return plain;
}

EventGroup& group_named(std::string_view name, std::vector<EventGroup>& groups) {
  const auto found = std::ranges::find_if(groups, [&](const EventGroup& group) { return same_name(group.name, name); });
  return found == groups.end() ? groups.emplace_back(std::string(name)) : *found;
}

std::vector<EventGroup> read_code_map(const Reader& reader, const std::string& file) {
  if (auto built_in = charlson_code_map(file)) return std::move(*built_in);
  SourceTable source = reader.read_table(file, {{"code", "prefix", "group"}, {"code", "prefix", "group"}});
  constexpr std::string_view remedy = "A code map has the columns code and group. A code that ends in * is a prefix.";
  const Column* prefixes = source.table.find("prefix");
  const Column* codes = prefixes == nullptr ? &require_column(source, "code", remedy) : source.table.find("code");
  const Column& names = require_column(source, "group", remedy);
  std::vector<EventGroup> groups;
  for (std::size_t row = 0; row < names.size(); ++row) {
    const bool has_code = codes != nullptr && !codes->missing_at(row);
    const bool has_prefix = prefixes != nullptr && !prefixes->missing_at(row);
    if (names.missing_at(row) || !(has_code || has_prefix))
      refuse("{}: the row needs a code and a group. Fill it in, or delete it.",
             describe_place(source.file, source.lines[row]));
    std::vector<std::string>& own = group_named(names.text_at(row), groups).codes;
    if (has_code) own.push_back(codes->text_at(row));
    if (has_prefix) own.push_back(prefixes->text_at(row) + (prefixes->text_at(row).ends_with('*') ? "" : "*"));
  }
  return groups;
}

}  // namespace

std::vector<EventGroup> read_code_maps(const Reader& reader, std::span<const std::string> maps, const Records& events,
                                       const Context& context) {
  if (!events.has_table())
    refuse("--code-map groups events, and the cohort has no events table. Give a folder that holds one.");
  std::vector<EventGroup> groups;
  std::set<const Series*> grouped;
  for (const std::string& map : maps) {
    bool matches_any = false;
    for (const EventGroup& group : read_code_map(reader, map)) {
      std::ranges::copy(group.codes, std::back_inserter(group_named(group.name, groups).codes));
      const std::vector<const Series*> members = members_of(group, events);
      grouped.insert(members.begin(), members.end());
      matches_any |= !members.empty();
    }
    if (!matches_any)
      refuse("--code-map: no code of {} is an event in {}. Check that both spell codes alike, with any leading zeros.",
             map, events.file);
  }
  if (const std::size_t others = events.series.size() - grouped.size(); others > 0)
    context.note("{} of the {} are in no group. Only terms that name them use them.", with_thousands(others),
                 count_of(events.series.size(), "event name"));
  return groups;
}

std::vector<const Series*> members_of(const EventGroup& group, const Records& events) {
  std::set<std::string, std::less<>> codes{plain_code(group.name)};
  std::set<std::string, std::less<>> prefixes;
  for (const std::string& code : group.codes) {
    const bool is_prefix = code.ends_with('*');
    (is_prefix ? prefixes : codes)
        .insert(plain_code(std::string_view(code).substr(0, code.size() - (is_prefix ? 1 : 0))));
  }
  std::vector<const Series*> members;
  for (const Series& series : events.series) {
    const std::string code = plain_code(series.name);
    bool matches = codes.contains(code);
    for (std::size_t length = 0; length <= code.size() && !prefixes.empty(); ++length)
      matches |= prefixes.contains(std::string_view(code).substr(0, length));
    if (matches && !series.time.empty()) members.push_back(&series);
  }
  return members;
}

Series merge_series(std::span<const Series* const> parts) {
  Series all;
  for (const Series* part : parts) {
    all.patient.insert(all.patient.end(), part->patient.begin(), part->patient.end());
    all.time.insert(all.time.end(), part->time.begin(), part->time.end());
  }
  if (all.time.empty()) return all;
  const std::vector<Row> order = group_by_key(sorted_order(all.time), all.patient, std::ranges::max(all.patient) + 1);
  return {.patient = take(all.patient, order), .time = take(all.time, order)};
}

}  // namespace prognosa
