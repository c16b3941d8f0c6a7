#pragma once

#include "prognosa/cohort/source.h"
#include "prognosa/prognosa.h"

namespace prognosa::api {

class DataFrame {
 public:
  virtual ~DataFrame() = default;

  /// Messages call it `place`, and `name` is its kind, such as `patients`.
  virtual SourceTable read(const std::string& place, const std::string& name, const ReadHints& hints) const = 0;
};

}  // namespace prognosa::api
