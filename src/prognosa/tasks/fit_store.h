#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <string>

#include "prognosa/models/model.h"

namespace prognosa {

/// A study's fits, so that none is made twice. With a folder, they outlast an interruption.
class FitStore {
 public:
  /// The folder may be empty. Fits in it are used only under the same `identity`.
  FitStore(std::filesystem::path folder, std::string identity)
      : folder_(std::move(folder)), identity_(std::move(identity)) {}

  /// The fit that the folder has under `key`, or else the one that `make` makes.
  Fit fit(const std::string& key, const std::function<Fit()>& make, const Context& context);

  /// The model under `key`, if this process has met it.
  std::shared_ptr<const Model> find(const std::string& key);

 private:
  std::filesystem::path folder_;
  std::string identity_;
  std::mutex guard_;
  std::map<std::string, std::shared_ptr<const Model>> models_;
};

}  // namespace prognosa
