#pragma once

#include <map>
#include <string>

#include "prognosa/base/table.h"

namespace prognosa {

/// A weekly list as it is kept for the next. It names patients.
struct SavedList {
  struct Entry {
    double risk = missing;
    bool was_shown = false;
  };

  static SavedList read(const std::string& file);

  /// Whether saving a list there would destroy nothing else.
  static bool may_replace(const std::string& file);

  /// `shown` is kept as the record of what clinicians saw.
  std::string text(const Table& shown) const;

  double date = missing;
  double horizon = missing;
  double threshold = missing;
  std::string model;  ///< A digest.
  std::map<std::string, Entry> patients;
};

}  // namespace prognosa
