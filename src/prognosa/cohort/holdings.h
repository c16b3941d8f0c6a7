#pragma once

#include <functional>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "prognosa/base/options.h"
#include "prognosa/stats/partitions.h"

namespace prognosa {

/// Other machines, which each have all of a task's tables.
struct Workers {
  std::function<std::string(const std::string& job)> fit;
  int count = 0;
};

/// How workers can load a cohort for themselves.
struct CohortCopies {
  const Workers& workers;
  std::string place;
  Settings settings;
};

/// What an interface has beside files. The command line has none of it.
struct Holdings {
  bool takes_models = false;                  ///< It wants the text of any model that a task makes.
  std::map<std::string, std::string> models;  ///< Their text, by the name that stands in for a path.

  std::set<std::string> tables;  ///< The names that stand for tables in memory.

  bool is_partition = false;                       ///< The tables are a part of a larger cohort.
  std::map<std::string, std::string> usual_units;  ///< By measurement, in that cohort.
  const Partitions* partitions = nullptr;          ///< All the parts, for a fit.
  Workers workers;

  bool has_table(const std::string& name) const { return tables.contains(name); }
};

}  // namespace prognosa
