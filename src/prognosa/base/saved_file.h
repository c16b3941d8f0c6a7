#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "prognosa/base/json.h"

namespace prognosa {

/// Whether it starts as JSON does.
bool is_saved_text(std::string_view text);
bool is_saved_file(const std::string& path);

/// A kind of versioned JSON file that the program saves.
struct SavedFormat {
  std::string_view name;
  int version;
  std::string_view noun;  ///< For messages, like the next.
  std::string_view made_by;

  /// What every such file starts with.
  Json start() const;

  /// Refuses a file of another kind or a later version, and one that is cut short or that `parse` throws on.
  void read(const std::string& file, const std::function<void(const Json&)>& parse) const;
  void read_text(std::string_view text, const std::string& file, const std::function<void(const Json&)>& parse) const;
};

}  // namespace prognosa
