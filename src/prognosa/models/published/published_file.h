#pragma once

#include <memory>
#include <string>

#include "prognosa/models/model.h"

namespace prognosa {

/// A model that is typed in as TOML, and the validations that its file records.
struct PublishedFile {
  std::shared_ptr<const Model> model;
  Table validations;
};

/// Refuses a file whose worked examples do not reproduce.
PublishedFile read_published_file(const std::string& path);

/// The rows as `[[validation]]` sections, to go at the end of such a file.
std::string validations_as_toml(const Table& validations);

}  // namespace prognosa
