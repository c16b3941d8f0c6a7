#include "prognosa/io/file_reader.h"

#include <arrow/buffer.h>
#include <arrow/io/file.h>
#include <arrow/result.h>

#include <algorithm>
#include <array>
#include <filesystem>

#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"
#include "prognosa/base/text.h"
#include "prognosa/io/csv_reader.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

SourceTable read_csv(const fs::path& path, std::string name, const ReadHints& hints) {
  const auto file = arrow::io::MemoryMappedFile::Open(path.string(), arrow::io::FileMode::READ);
  const auto bytes = file.ok() ? (*file)->Read(static_cast<std::int64_t>(fs::file_size(path))) : file.status();
  if (!bytes.ok()) refuse("{} cannot be read: {}", path.string(), bytes.status().message());
  return parse_csv(std::string_view(**bytes), path.string(), std::move(name), hints);
}

struct Format {
  std::string_view extension;
  SourceTable (*read)(const fs::path& path, std::string name, const ReadHints& hints);
};

/// A new format is one more line here.
constexpr std::array formats{Format{".csv", read_csv}, Format{".tsv", read_csv}, Format{".txt", read_csv}};

SourceTable read_file_as(const fs::path& path, std::string name, const ReadHints& hints) {
  if (!fs::exists(path)) refuse("{} does not exist. Check the path.", path.string());
  if (!fs::is_regular_file(path)) refuse("{} is not a file. Name a CSV file here.", path.string());
  const auto* format = std::ranges::find(formats, fold_case(path.extension().string()), &Format::extension);
  if (format == formats.end()) {
    refuse("{} is not in a format that can be read. Save the table as .csv, .tsv or .txt.", path.string());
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
    const bool known = std::ranges::count(formats, std::string_view(file).substr(dot), &Format::extension) > 0;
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
  if (!fs::is_directory(place)) return {.patients = read_file_as(place, "patients", hints.patients)};
  constexpr std::array names{"patients", "measurements", "events"};
  std::array<std::optional<SourceTable>, names.size()> tables;
  parallel_for(names.size(), [&](std::size_t t) {
    const auto path = find_table(place, names.at(t));
    if (path) tables.at(t) = read_file_as(*path, names.at(t), t == 0 ? hints.patients : hints.records);
  });
  auto& [patients, measurements, events] = tables;
  if (!patients) refuse("the folder {} has no patients.csv. Add it, or name the patients file itself.", place);
  return {std::move(*patients), std::move(measurements), std::move(events)};
}

SourceTable FileReader::read_table(const std::string& place, const ReadHints& hints) const {
  return read_file_as(place, fs::path(place).stem().string(), hints);
}

}  // namespace prognosa
