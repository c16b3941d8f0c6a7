#include "prognosa/base/files.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <fstream>
#include <system_error>
#include <utility>

#include "prognosa/base/error.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view draft_ending = ".prognosa-draft";

/// A `system_error` would add the code's text to the message again.
class WriteError : public std::system_error {
 public:
  WriteError(std::error_code code, const std::string& message) : std::system_error(code), message_(message) {}
  const char* what() const noexcept override { return message_.what(); }

 private:
  std::runtime_error message_;
};

std::error_code last_error() { return {errno, std::generic_category()}; }

void write_bytes(const fs::path& path, const std::string& content) {
  std::ofstream file(path, std::ios::binary);
  file.write(content.data(), static_cast<std::streamsize>(content.size()));
  file.close();
  if (!file) throw std::system_error(last_error());
}

/// A process that was killed while writing could not remove its own, which may hold patients' rows.
void remove_abandoned_drafts(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    if (entry.path().extension() != draft_ending) continue;
    const auto owner = parse_number(entry.path().stem().extension().string().erase(0, 1));
    if (owner > 0 && kill(static_cast<pid_t>(*owner), 0) != 0 && errno == ESRCH) fs::remove(entry.path(), ignored);
  }
}

/// A file beside its target that is removed unless it is published.
class Draft {
 public:
  explicit Draft(const OutputFile& file) : target_(file.path) {
    if (fs::is_directory(target_)) throw std::system_error(std::make_error_code(std::errc::is_a_directory));
    if (fs::is_other(target_)) return;  // a device or pipe must not be replaced
    target_ = fs::weakly_canonical(fs::absolute(target_));
    fs::create_directories(target_.parent_path());
    draft_ = target_.parent_path() / fmt::format(".{}.{}{}", target_.filename().string(), getpid(), draft_ending);
    remove_abandoned_drafts(target_.parent_path());
  }
  Draft(Draft&& other) noexcept : target_(std::move(other.target_)), draft_(std::exchange(other.draft_, {})) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  Draft& operator=(Draft&&) = delete;
  ~Draft() {
    std::error_code ignored;
    if (!draft_.empty()) fs::remove(draft_, ignored);
  }

  void write(const std::string& content) const {
    write_bytes(draft_.empty() ? target_ : draft_, content);
    if (!draft_.empty() && fs::exists(target_)) fs::permissions(draft_, fs::status(target_).permissions());
  }

  void publish() const {
    if (!draft_.empty()) fs::rename(draft_, target_);
  }

 private:
  fs::path target_;
  fs::path draft_;
};

}  // namespace

std::string read_file(const fs::path& path, std::size_t most) {
  if (fs::is_directory(path))
    refuse("{} is a folder, and a file is needed. Models and predictions come first, and the cohort last.",
           path.string());
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  if (!file) refuse("{} cannot be read: {}. Check the path.", path.string(), last_error().message());
  std::string content(std::min(static_cast<std::size_t>(file.tellg()), most), '\0');
  file.seekg(0).read(content.data(), static_cast<std::streamsize>(content.size()));
  if (!file) refuse("{} cannot be read: {}.", path.string(), last_error().message());
  return content;
}

void write_files(const std::vector<OutputFile>& files) {
  std::vector<Draft> drafts;
  drafts.reserve(files.size());
  for (const OutputFile& file : files) {
    try {
      const auto is_same = [&](const OutputFile& other) {
        return fs::weakly_canonical(fs::absolute(other.path)) == fs::weakly_canonical(fs::absolute(file.path));
      };
      if (std::ranges::count_if(files, is_same) > 1)
        refuse("two outputs are both {}. Give each its own name.", file.path.string());
      drafts.emplace_back(file).write(file.content);
    } catch (const std::system_error& error) {
      const std::string message = fmt::format("{} cannot be written: {}. Choose another place. Nothing was saved.",
                                              file.path.string(), error.code().message());
      const bool is_bad_path = error.code() == std::errc::not_a_directory ||
                               error.code() == std::errc::is_a_directory || error.code() == std::errc::file_exists;
      if (is_bad_path) throw InputError(message);
      throw WriteError(error.code(), message);
    }
  }
  for (const Draft& draft : drafts) draft.publish();
}

}  // namespace prognosa
