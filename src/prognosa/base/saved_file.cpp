#include "prognosa/base/saved_file.h"

#include <nlohmann/json.hpp>

#include "prognosa/base/error.h"
#include "prognosa/base/files.h"
#include "prognosa/base/text.h"

namespace prognosa {

bool is_saved_text(std::string_view text) {
  return trim(text.substr(text.starts_with("\xEF\xBB\xBF") ? 3 : 0)).starts_with('{');
}

bool is_saved_file(const std::string& path) { return is_saved_text(read_file(path, 256)); }

Json SavedFormat::start() const { return {{"format", name}, {"format_version", version}}; }

void SavedFormat::read(const std::string& file, const std::function<void(const Json&)>& parse) const {
  read_text(is_saved_file(file) ? read_file(file) : "", file, parse);
}

void SavedFormat::read_text(std::string_view text, const std::string& file,
                            const std::function<void(const Json&)>& parse) const {
  const Json json = is_saved_text(text) ? Json::parse(text, nullptr, false) : Json();
  if (json.is_discarded())
    refuse("{} is not a whole {}: it is cut short or damaged. Make it again with '{}'.", file, noun, made_by);
  if (!json.contains("format") || json["format"] != name)
    refuse("{} is not a {}. Make one with '{}'.", file, noun, made_by);
  if (json.contains("format_version") && json["format_version"].is_number() && json["format_version"] > version) {
    refuse("{} is a {} from a later prognosa, in format {}. Update prognosa to read it.", file, noun,
           json["format_version"].dump());
  }
  try {
    parse(json);
  } catch (const std::exception& error) {
    refuse("{} is a damaged {} ({}). Make it again.", file, noun, error.what());
  }
}

}  // namespace prognosa
