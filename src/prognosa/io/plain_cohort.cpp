#include <algorithm>

#include "prognosa/base/parallel.h"
#include "prognosa/cohort/claims.h"
#include "prognosa/io/layouts.h"
#include "prognosa/io/table_files.h"

namespace prognosa {
namespace {

struct WantedTable {
  std::string kind;
  TableMapping mapping;
  bool is_required;
};

ReadHints hints_for(const WantedTable& wanted, const CohortQuery& query) {
  const Settings& settings = query.settings;
  const std::string id = settings[option::id_column];
  ReadHints hints = wanted.kind == "patients"
                        ? query.hints({id}, {id, settings[option::time_column], settings[option::event_column],
                                             "index_date", "death_date", "last_date"})
                        : query.hints({id, "name", "unit"}, {id, "time", "date", "name", "value"});
  for (const auto& [ours, theirs] : wanted.mapping.columns) {
    if (hints.keeps_as_text(ours)) hints.text_columns.push_back(theirs);
    hints.expected_columns.push_back(theirs);
  }
  if (wanted.kind == "events")
    std::ranges::move(possible_code_columns(wanted.mapping), std::back_inserter(hints.text_columns));
  return hints;
}

std::optional<SourceTable> find_and_read(const WantedTable& wanted, const CohortQuery& query) {
  const TableMapping& mapping = wanted.mapping;
  const ReadHints hints = hints_for(wanted, query);
  const Path place = query.place;
  std::optional<Path> file = place;
  if (!mapping.file.empty()) {
    file = (is_directory(place) ? place : place.parent_path()) / mapping.file;
  } else if (is_directory(place)) {
    file = find_table(place, wanted.kind);
  }
  const bool is_workbook = file && is_regular_file(*file) && same_name(file->extension().string(), ".xlsx");
  if (!mapping.sheet.empty() || (is_workbook && file == place && wanted.kind != "patients")) {
    const std::string& sheet = mapping.sheet.empty() ? wanted.kind : mapping.sheet;
    auto source = is_workbook ? find_sheet(*file, sheet, hints, false) : std::nullopt;
    if (!source && wanted.is_required)
      refuse("{} has no sheet '{}' with cells. Correct {}.", file.value_or(place).string(), sheet, query.mapping.file);
    if (source) source->table.name = wanted.kind;
    return source;
  }
  if (file && (file != place || wanted.is_required)) return read_whole_table(*file, wanted.kind, hints);
  if (wanted.is_required)
    refuse(
        "the folder {0} has no {1}.csv, and is neither OMOP nor MEDS. Add it, or name the file under [mapping.{1}] in "
        "a study file.",
        query.place, wanted.kind);
  return std::nullopt;
}

std::optional<SourceTable> find_held(const WantedTable& wanted, const CohortQuery& query, const HeldTables& held) {
  if (!wanted.mapping.file.empty() || !wanted.mapping.sheet.empty())
    refuse("{} names files or sheets, and {} is in memory. Give the folder, or take those lines out.",
           query.mapping.file, query.place);
  std::optional<SourceTable> source = held(wanted.kind, hints_for(wanted, query));
  if (!source && wanted.is_required) refuse("{} has no table {}. Add it.", query.place, wanted.kind);
  return source;
}

void map_columns(SourceTable& source, const TableMapping& mapping, Problems& problems) {
  constexpr std::string_view remedy = "Correct the mapping.";
  std::vector<Column>& columns = source.table.columns;
  for (const auto* patterns : {&mapping.leave_out, &mapping.codes}) {
    for (const std::string& pattern : *patterns) {
      if (std::ranges::none_of(columns, [&](const Column& column) { return fits_name(pattern, column.name); }))
        require_column(source, pattern, remedy);
    }
  }
  std::vector<Column> mapped;
  for (const auto& [ours, theirs] : mapping.columns) {
    mapped.push_back(require_column(source, theirs, remedy));
    mapped.back().name = ours;
  }
  if (!mapping.name.empty()) mapped.push_back(text_column("name", std::vector(source.lines.size(), 0), {mapping.name}));
  std::erase_if(columns, [&](const Column& column) {
    const auto is_mapped = [&](const auto& entry) { return same_name(entry.second, column.name); };
    if (fits_any(mapping.leave_out, column.name) || std::ranges::any_of(mapping.columns, is_mapped)) return true;
    if (std::ranges::none_of(mapped, [&](const Column& other) { return same_name(other.name, column.name); }))
      return false;
    problems.add(Severity::warning, source, column.name,
                 "the mapping gives this name to another column, so this one is left out.");
    return true;
  });
  std::ranges::move(mapped, std::back_inserter(columns));
  require_usable_header(source, source.table.column_names(), 0);
}

}  // namespace

CohortTables read_plain_cohort(const CohortQuery& query, Problems& problems, const HeldTables& held) {
  std::vector<WantedTable> wanted{{"patients", query.mapping.patients, true}};
  for (const auto& [kind, mappings] :
       {std::pair("measurements", &query.mapping.measurements), std::pair("events", &query.mapping.events)}) {
    for (const TableMapping& mapping : *mappings) wanted.push_back({kind, mapping, true});
    if (mappings->empty()) wanted.push_back({kind, {}, false});
  }
  std::vector<std::optional<SourceTable>> sources(wanted.size());
  parallel_for(wanted.size(), [&](std::size_t t) {
    sources[t] = held ? find_held(wanted[t], query, held) : find_and_read(wanted[t], query);
  });
  CohortTables tables;
  for (std::size_t t = 0; t < wanted.size(); ++t) {
    if (!sources[t]) continue;
    map_columns(*sources[t], wanted[t].mapping, problems);
    if (wanted[t].kind == "events") lengthen_claims(*sources[t], wanted[t].mapping, problems);
    if (t == 0) {
      tables.patients = std::move(*sources[t]);
    } else {
      (wanted[t].kind == "events" ? tables.events : tables.measurements).push_back(std::move(*sources[t]));
    }
  }
  return tables;
}

}  // namespace prognosa
