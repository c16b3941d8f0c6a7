#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace prognosa {

struct Trial {
  std::vector<double> point;   ///< Each option's place in its range.
  std::vector<double> scores;  ///< By fold, as far as it went. A higher one is better, and a missing one a failure.
};

/// A search's finished trials. With a folder they are kept in a file, which a search of the same `identity` goes on
/// from.
class TrialLog {
 public:
  TrialLog(const std::optional<std::string>& folder, const std::string& identity);

  const std::vector<Trial>& trials() const { return trials_; }
  void add(Trial trial);

 private:
  std::filesystem::path file_;
  std::vector<Trial> trials_;
};

}  // namespace prognosa
