#pragma once

#include "prognosa/cohort/source.h"

namespace prognosa {

/// Reads tables from files. A cohort is a folder, a workbook, or one file that is the patients table.
class FileReader : public Reader {
 public:
  CohortTables read_cohort(const CohortQuery& query, Problems& problems) const override;
  SourceTable read_table(const std::string& place, const ReadHints& hints) const override;
  const Holdings& holdings() const override;
};

}  // namespace prognosa
