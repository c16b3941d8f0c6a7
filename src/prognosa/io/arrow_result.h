#pragma once

#include <arrow/result.h>

#include "prognosa/base/error.h"
#include "prognosa/io/format_readers.h"

namespace prognosa {

template <class T>
T or_refuse(arrow::Result<T> result, const Path& path) {
  if (!result.ok())
    refuse("{} cannot be read: {}. Check that it is whole, and of the format that its name says.", path.string(),
           result.status().message());
  return std::move(result).ValueUnsafe();
}

}  // namespace prognosa
