#pragma once

#include <string>

#include "prognosa/models/model.h"
#include "prognosa/models/profile.h"
#include "prognosa/models/provenance.h"

namespace prognosa {

struct SavedModel {
  std::shared_ptr<const Model> model;
  Provenance provenance;
  Table validations{"validations"};
  Profile profile;
};

std::string model_file_text(const SavedModel& saved);

/// Whether the name stands for a model that comes with the program, and no file has it.
bool is_built_in_model(const std::string& path);

/// Whether it is such a name, or a fitted or published model. A table of predictions is neither.
bool is_model_file(const std::string& path);

/// Refuses a file that is not a model, is damaged, or is of a later format.
SavedModel read_model_file(const std::string& file);

/// The same for the text of a fitted model, which messages call `name`.
SavedModel parse_model(std::string_view text, const std::string& name);

/// The text of a model file that has been read, with these rows added to its validations and all else as it was.
std::string with_validations(const std::string& text, const Table& rows);

}  // namespace prognosa
