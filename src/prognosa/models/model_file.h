#pragma once

#include <optional>
#include <string>

#include "prognosa/models/model.h"

namespace prognosa {

/// Where a model came from. The digests let `evaluate` tell its training patients without holding any of them.
struct Provenance {
  Settings settings;  ///< The family's options, as given.
  std::optional<Condition> where;
  std::uint64_t file_digest = 0;
  std::uint64_t training_digest = 0;
};

struct SavedModel {
  std::shared_ptr<const Model> model;
  Provenance provenance;
};

std::string model_file_text(const SavedModel& saved);

/// Whether the file starts as a model file does. A table of predictions does not.
bool is_model_file(const std::string& path);

/// Refuses a file that is not a model, is damaged, or is of a later format. `file` is for messages.
SavedModel parse_model_file(std::string_view text, std::string_view file);
SavedModel read_model_file(const std::string& path);

}  // namespace prognosa
