#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace prognosa {

/// As `sha256sum` gives them.
std::string sha256_of(std::string_view bytes);
std::string sha256_of_file(const std::filesystem::path& path);

}  // namespace prognosa
