#pragma once

#include <unistd.h>

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "prognosa/base/error.h"
#include "prognosa/base/parallel.h"

namespace prognosa {

/// Each target defines this. It may refuse its input, and must not crash, hang or throw anything else.
void fuzz(std::string_view input);

inline void require(bool holds) {
  if (!holds) std::abort();
}

/// A file of this process's own.
inline std::string scratch_file(std::string_view extension) {
  return std::filesystem::temp_directory_path() / fmt::format("prognosa-fuzz-{}{}", getpid(), extension);
}

}  // namespace prognosa

// NOLINTNEXTLINE(misc-definitions-in-headers, readability-identifier-naming): each program has one file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    prognosa::with_threads(1, [&] { prognosa::fuzz({reinterpret_cast<const char*>(data), size}); });
  } catch (const prognosa::InputError&) {
    return 0;
  }
  return 0;
}
