#pragma once

#include <mutex>
#include <set>
#include <span>

#include "prognosa/base/files.h"
#include "prognosa/cohort/source.h"

namespace prognosa {

/// Another reader, and a list of the files that it has opened.
class WatchedReader final : public Reader {
 public:
  explicit WatchedReader(const Reader& reader) : reader_(reader) {}

  CohortTables read_cohort(const CohortQuery& query, Problems& problems) const override;
  SourceTable read_table(const std::string& place, const ReadHints& hints) const override;

  const Holdings& holdings() const override { return reader_.holdings(); }

  std::vector<std::string> files() const { return {files_.begin(), files_.end()}; }

  /// Refuses an output that would replace one of them.
  void require_spared(std::span<const OutputFile> outputs) const;

 private:
  /// Tells `others` too.
  decltype(ReadHints::on_open) watcher(decltype(ReadHints::on_open) others) const;

  const Reader& reader_;
  mutable std::mutex guard_;
  mutable std::set<std::string> files_;
};

}  // namespace prognosa
