#include "prognosa/tasks/watched_reader.h"

#include "prognosa/cohort/query.h"

namespace prognosa {

decltype(ReadHints::on_open) WatchedReader::watcher(decltype(ReadHints::on_open) others) const {
  return [this, others = std::move(others)](const std::string& file) {
    others(file);
    const std::scoped_lock lock(guard_);
    files_.insert(file);
  };
}

CohortTables WatchedReader::read_cohort(const CohortQuery& query, Problems& problems) const {
  CohortQuery watched = query;
  watched.on_open = watcher(query.on_open);
  return reader_.read_cohort(watched, problems);
}

SourceTable WatchedReader::read_table(const std::string& place, const ReadHints& hints) const {
  ReadHints watched = hints;
  watched.on_open = watcher(hints.on_open);
  return reader_.read_table(place, watched);
}

void WatchedReader::require_spared(std::span<const OutputFile> outputs) const {
  for (const OutputFile& output : outputs) {
    for (const std::string& input : files_) {
      if (std::error_code absent; std::filesystem::equivalent(output.path, input, absent))
        refuse("{} is an input, and an output would replace it. Write to another place. Nothing was saved.", input);
    }
  }
}

}  // namespace prognosa
