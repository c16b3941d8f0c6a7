#include "prognosa/evaluation/trial_log.h"

#include "prognosa/base/files.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/base/missing.h"
#include "prognosa/base/saved_file.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

constexpr SavedFormat format{"prognosa-trials", 1, "log of trials", "--tune, after deleting this file"};

}  // namespace

TrialLog::TrialLog(const std::optional<std::string>& folder, const std::string& identity) {
  if (!folder) return;
  file_ = std::filesystem::path(*folder) / (digest_of(identity) + ".json");
  if (!std::filesystem::exists(file_)) return;
  format.read(file_.string(), [&](const Json& json) {
    for (const Json& saved : json.at("trials")) {
      Trial& trial = trials_.emplace_back(Trial{saved.at("point")});
      for (const Json& score : saved.at("scores")) trial.scores.push_back(number_or(score, missing));
    }
  });
}

void TrialLog::add(Trial trial) {
  trials_.push_back(std::move(trial));
  if (file_.empty()) return;
  Json json = format.start();
  for (const Trial& each : trials_) json["trials"].push_back({{"point", each.point}, {"scores", each.scores}});
  write_files({{file_, json.dump() + '\n'}});
}

}  // namespace prognosa
