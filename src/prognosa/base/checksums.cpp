#include "prognosa/base/checksums.h"

#include <boost/hash2/sha2.hpp>

#include <fstream>

#include "prognosa/base/error.h"

namespace prognosa {

std::string sha256_of(std::string_view bytes) {
  boost::hash2::sha2_256 hash;
  hash.update(bytes.data(), bytes.size());
  return to_string(hash.result());
}

std::string sha256_of_file(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  boost::hash2::sha2_256 hash;
  std::string block(std::size_t{1} << 20U, '\0');
  while (file) {
    file.read(block.data(), std::ssize(block));
    hash.update(block.data(), static_cast<std::size_t>(file.gcount()));
  }
  if (!file.eof()) refuse("{} can no longer be read. Leave the inputs alone while a study runs.", path.string());
  return to_string(hash.result());
}

}  // namespace prognosa
