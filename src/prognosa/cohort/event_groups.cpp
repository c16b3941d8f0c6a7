#include "prognosa/cohort/event_groups.h"

#include <algorithm>
#include <regex>
#include <set>

#include "prognosa/base/text.h"
#include "prognosa/cohort/charlson.h"
#include "prognosa/cohort/problems.h"

namespace prognosa {
namespace {

/// Codes are written with and without their dots, and in either case.
std::string plain_code(std::string_view code) {
  std::string plain = fold_case(code);
  std::erase(plain, '.');
  std::ranges::replace(plain, ' ', '_');
  return plain;
}

EventGroup& group_named(std::string_view name, std::vector<EventGroup>& groups) {
  const auto found =
      std::ranges::find_if(groups, [&](const EventGroup& group) { return same_group_name(group.name, name); });
  if (found != groups.end()) return *found;
  return groups.emplace_back(std::string(name.substr(0, name.find_last_not_of('.') + 1)));
}

std::vector<const Series*> matching_series(const EventGroup& group, const Records& events) {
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
    if (matches) members.push_back(&series);
  }
  return members;
}

/// A range, a list or another wildcard, as papers write them: C00-C97, "I50.1, I50.9", C34.x, E11%.
bool stands_for_several(const std::string& code) {
  static const std::regex several(R"([a-z]\d[\d.x]* ?(-|–) ?[a-z]\d[\d.x]*|[a-z]?\d[\w.*]*( ?[,;] ?[a-z]?\d[\w.*]*)+|)"
                                  R"([a-z]?\d[\d.]*(%|\.x+))",
                                  std::regex::icase);
  constexpr std::size_t longest = 1000;  // matching recurses
  return code.size() > longest || std::regex_match(code, several);
}

std::vector<EventGroup> read_code_map(const Reader& reader, const std::string& file, const Records& events) {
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
    for (const Column* column : {codes, prefixes}) {
      if (column != nullptr && stands_for_several(column->text_at(row)) && events.find(column->text_at(row)) == nullptr)
        refuse("{}: '{}' is not one code. Give each code a row, or end a prefix with *, as in C34*.",
               describe_place(source.file, source.lines[row]), column->text_at(row));
    }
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
    refuse("--code-map groups events, and the cohort has no events table. Give a cohort that holds one.");
  std::vector<EventGroup> groups;
  std::set<const Series*> grouped;
  std::vector<std::string> unmatched;
  for (const std::string& map : maps) {
    const auto built_in = charlson_code_map(map);
    for (const EventGroup& group : built_in ? *built_in : read_code_map(reader, map, events)) {
      std::ranges::copy(group.codes, std::back_inserter(group_named(group.name, groups).codes));
      const std::vector<const Series*> members = matching_series(group, events);
      grouped.insert(members.begin(), members.end());
      if (members.empty() && !built_in) unmatched.push_back(group.name);
    }
  }
  constexpr std::string_view remedy = "Check that both spell codes alike, with any leading zeros.";
  if (grouped.empty()) refuse("--code-map: no code of {} is an event in {}. {}", join(maps, ", "), events.file, remedy);
  if (!unmatched.empty())
    context.warn("--code-map: no event in {} has a code for {}. {}", events.file, join(unmatched, ", "), remedy);
  if (const std::size_t others = events.series.size() - grouped.size(); others > 0)
    context.note("{} of the {} are in no group. Only terms that name them use them.", with_thousands(others),
                 count_of(events.series.size(), "event name"));
  return groups;
}

bool same_group_name(std::string_view a, std::string_view b) { return plain_code(a) == plain_code(b); }

std::vector<const Series*> members_of(const EventGroup& group, const Cohort& cohort) {
  const EventGroup* given = cohort.find_group(group.name);
  return matching_series(given == nullptr ? group : *given, cohort.events);
}

bool has_any_record(std::span<const Series* const> series) {
  return std::ranges::any_of(series, [](const Series* one) { return !one->time.empty(); });
}

}  // namespace prognosa
