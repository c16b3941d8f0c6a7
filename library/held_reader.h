#pragma once

#include "prognosa/cohort/holdings.h"
#include "prognosa/io/file_reader.h"
#include "prognosa/prognosa.h"
#include "prognosa/tasks/task.h"

namespace prognosa::api {

/// Reads the tables and models that a call holds, and any others from files.
class HeldReader final : public FileReader {
 public:
  /// Keeps a reference to the call.
  explicit HeldReader(const Call& call, Holdings holdings = {});

  CohortTables read_cohort(const CohortQuery& query, Problems& problems) const override;
  SourceTable read_table(const std::string& place, const ReadHints& hints) const override;
  const Holdings& holdings() const override { return holdings_; }

  Request request() const;

 private:
  const Call& call_;
  Holdings holdings_;
};

}  // namespace prognosa::api
