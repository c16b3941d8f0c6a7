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
  Table validations{"validations"};
};

std::string model_file_text(const SavedModel& saved);

/// Whether the file starts as a fitted model's does.
bool is_fitted_model_file(const std::string& path);

/// Whether the name stands for a model that comes with the program, and no file has it.
bool is_built_in_model(const std::string& path);

/// Whether it is one of those, or a published model. A table of predictions is neither.
bool is_model_file(const std::string& path);

/// Refuses a file that is not a model, is damaged, or is of a later format.
SavedModel read_model_file(const std::string& file);

/// The text of a model file that has been read, with these rows added to its validations and all else as it was.
std::string with_validations(const std::string& path, const Table& rows);

}  // namespace prognosa
