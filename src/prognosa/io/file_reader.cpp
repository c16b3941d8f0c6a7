#include "prognosa/io/file_reader.h"

#include <algorithm>
#include <array>
#include <filesystem>

#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/io/format_readers.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

struct Format {
  std::string_view extension;
  SourceTable (*read)(const fs::path& path, std::string name, const ReadHints& hints);
};

/// A new format is one more line here.
constexpr std::array formats{Format{".csv", read_text},        Format{".tsv", read_text},
                             Format{".txt", read_text},        Format{".gz", read_gzip},
                             Format{".parquet", read_parquet}, Format{".arrow", read_arrow},
                             Format{".feather", read_arrow},   Format{".xlsx", read_sheet},
                             Format{".xpt", read_statistical}, Format{".sas7bdat", read_statistical},
                             Format{".dta", read_statistical}, Format{".sav", read_statistical}};
constexpr std::array table_names{"patients", "measurements", "events"};

const Format* find_format(std::string_view extension) {
  const auto* found = std::ranges::find(formats, extension, &Format::extension);
  return found == formats.end() ? nullptr : found;
}

SourceTable read_file_as(const fs::path& path, std::string name, const ReadHints& hints) {
  if (!fs::exists(path)) refuse("{} does not exist. Check the path.", path.string());
  if (!fs::is_regular_file(path)) refuse("{} is not a file. Name a table here.", path.string());
  const Format* format = find_format(fold_case(path.extension().string()));
  if (format == nullptr) {
    refuse(
        "{} is not in a format that can be read. Save the table as CSV, .xlsx or Parquet, or from SAS, Stata or SPSS.",
        path.string());
  }
  return format->read(path, std::move(name), hints);
}

/// The folder's file for a table, under any letter case. One in a format that cannot be read is found too, so that it
/// is refused and not passed over.
std::optional<fs::path> find_table(const fs::path& folder, std::string_view name) {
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

}  // namespace

CohortTables FileReader::read_cohort(const std::string& place, const CohortHints& hints) const {
  const bool is_workbook = fs::is_regular_file(place) && fold_case(place).ends_with(".xlsx");
  if (!is_workbook && !fs::is_directory(place)) return {.patients = read_file_as(place, "patients", hints.patients)};
  std::array<std::optional<SourceTable>, table_names.size()> tables;
  parallel_for(tables.size(), [&](std::size_t t) {
    const ReadHints& own = t == 0 ? hints.patients : hints.records;
    if (is_workbook) {
      tables.at(t) =
          t == 0 ? read_sheet(place, table_names.at(t), own) : find_sheet(place, table_names.at(t), own, false);
    } else if (const auto path = find_table(place, table_names.at(t))) {
      tables.at(t) = read_file_as(*path, table_names.at(t), own);
    }
  });
  auto& [patients, measurements, events] = tables;
  if (!patients) refuse("the folder {} has no patients.csv. Add it, or name the patients file itself.", place);
  return {std::move(*patients), std::move(measurements), std::move(events)};
}

SourceTable FileReader::read_table(const std::string& place, const ReadHints& hints) const {
  return read_file_as(place, fs::path(place).stem().string(), hints);
}

}  // namespace prognosa
