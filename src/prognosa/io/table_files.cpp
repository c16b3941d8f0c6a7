#include "prognosa/io/table_files.h"

#include <algorithm>
#include <array>
#include <deque>

#include "prognosa/base/parallel.h"
#include "prognosa/cohort/problems.h"
#include "prognosa/io/column_builder.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

struct Format {
  std::string_view extension;
  void (*read)(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches);
};

/// A new format is one more line here.
constexpr std::array formats{Format{".csv", read_text},        Format{".tsv", read_text},
                             Format{".txt", read_text},        Format{".gz", read_gzip},
                             Format{".parquet", read_parquet}, Format{".arrow", read_arrow},
                             Format{".feather", read_arrow},   Format{".xlsx", read_sheet},
                             Format{".xpt", read_statistical}, Format{".sas7bdat", read_statistical},
                             Format{".dta", read_statistical}, Format{".sav", read_statistical}};

const Format* find_format(std::string_view extension) {
  const auto* found = std::ranges::find(formats, fold_case(extension), &Format::extension);
  return found == formats.end() ? nullptr : found;
}

void require_short_cells(const SourceTable& source) {
  constexpr std::size_t longest_cell = 1'000'000;
  for (const Column& column : source.table.columns) {
    const auto level =
        std::ranges::find_if(column.levels, [](const std::string& text) { return text.size() > longest_cell; });
    if (level == column.levels.end()) continue;
    const auto row = std::ranges::find(column.codes, level - column.levels.begin()) - column.codes.begin();
    throw TableError(
        source, source.lines.at(static_cast<std::size_t>(row)),
        fmt::format("a cell of {} is over 1 MB long. Close any open quote, or take the column out.", column.name));
  }
}

void read_batches(const Path& path, const std::string& name, const ReadHints& hints, const Batches& batches) {
  if (!fs::exists(path)) refuse("{} does not exist. Check the path.", path.string());
  if (!fs::is_regular_file(path)) refuse("{} is not a file. Name a table here.", path.string());
  if (!is_table_file(path)) {
    refuse(
        "{} is not in a format that can be read. Save the table as CSV, .xlsx or Parquet, or from SAS, Stata or SPSS.",
        path.string());
  }
  hints.on_open(path.string());
  const auto use = [&](SourceTable batch) {
    require_short_cells(batch);
    batches.use(std::move(batch));
  };
  find_format(path.extension().string())->read(path, name, hints, {use, batches.is_whole});
}

}  // namespace

bool is_table_file(const Path& path) { return find_format(path.extension().string()) != nullptr; }

std::optional<Path> find_table(const Path& folder, std::string_view name) {
  std::vector<std::string> readable;
  std::vector<std::string> others;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    const std::string file = fold_case(entry.path().filename().string());
    const std::size_t dot = std::min(file.find('.'), file.size());
    if (std::string_view(file).substr(0, dot) != name) continue;
    const std::string_view ending = std::string_view(file).substr(dot);
    const bool known = find_format(ending.ends_with(".gz") ? ".gz" : ending) != nullptr;
    (known ? readable : others).push_back(entry.path().string());
  }
  std::ranges::sort(readable);
  if (readable.size() > 1)
    refuse("{} could each be the {} table. Keep one in the folder.", join(readable, " and "), name);
  if (readable.empty() && others.empty()) return std::nullopt;
  return readable.empty() ? std::ranges::min(others) : readable.front();
}

SourceTable read_whole_table(const Path& path, const std::string& name, const ReadHints& hints) {
  SourceTable source;
  read_batches(path, name, hints, {[&](SourceTable whole) { source = std::move(whole); }, true});
  return source;
}

SourceTable read_chosen_rows(const Path& path, const std::string& name, const ReadHints& hints,
                             const std::function<std::vector<Row>(SourceTable& batch)>& choose) {
  SourceTable kept{Table(name), path.string()};
  std::deque<ColumnBuilder> columns;
  read_batches(path, name, hints, {[&](SourceTable batch) {
                 const std::vector<Row> rows = choose(batch);
                 const std::vector<Column>& own = batch.table.columns;
                 while (columns.size() < own.size()) columns.emplace_back(own[columns.size()].name, hints);
                 require_room_for(kept.file, kept.lines.size() + rows.size(), columns.size());
                 parallel_for(own.size(), [&](std::size_t c) { columns[c].add_cells(own[c], rows); });
                 for (const Row row : rows) kept.lines.push_back(batch.lines[row]);
               }});
  for (ColumnBuilder& column : columns) kept.table.columns.push_back(std::move(column).finish());
  return kept;
}

}  // namespace prognosa
