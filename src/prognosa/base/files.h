#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

namespace prognosa {

/// The file's bytes, up to `most` of them.
std::string read_file(const std::filesystem::path& path, std::size_t most = std::string::npos);

struct OutputFile {
  std::filesystem::path path;
  std::string content;
};

/// Writes every file whole, making folders as needed. If one cannot be written, none is.
void write_files(const std::vector<OutputFile>& files);

}  // namespace prognosa
