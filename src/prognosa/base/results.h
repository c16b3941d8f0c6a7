#pragma once

#include <deque>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "prognosa/base/files.h"
#include "prognosa/base/table.h"

namespace prognosa {

/// What a task gives.
struct Results {
  std::deque<Table> tables;                   ///< Adding one leaves references to the others valid.
  std::vector<OutputFile> files;              ///< Written together, once the task has succeeded.
  std::vector<std::filesystem::path> spent;   ///< Working files, to remove once those are written.
  std::vector<std::string> remarks;           ///< Closing lines for a person, such as where a file went.
  std::map<std::string, std::string> models;  ///< The text of models, for an interface that holds them.
  bool is_alarming = false;                   ///< The task went well, and found something that needs acting on.
  std::string refusal;                        ///< Set where the tables describe input that cannot be used.

  const Table* find(std::string_view name) const;
  const Table& at(std::string_view name) const;

  /// The table of this name, made empty if there is none.
  Table& table(std::string_view name);
};

}  // namespace prognosa
