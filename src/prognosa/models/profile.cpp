#include "prognosa/models/profile.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/json_numbers.h"
#include "prognosa/base/text.h"

namespace prognosa {
namespace {

Json binned_to_json(const Binned& binned) {
  return {{"name", binned.name},
          {"cuts", binned.cuts},
          {"levels", binned.levels},
          {"shares", binned.shares},
          {"missing", binned.missing_share},
          {"median", binned.median}};
}

Binned binned_from_json(const Json& json) {
  Binned binned{json.at("name"),   json.at("cuts"),    json.at("levels"),
                json.at("shares"), json.at("missing"), number_or(json.at("median"), missing)};
  require_intact(binned.shares.empty() || binned.shares.size() == binned.cuts.size() + binned.levels.size() + 1,
                 "bins");
  return binned;
}

}  // namespace

const Binned* Profile::Time::find(std::string_view input) const {
  const auto found = std::ranges::find_if(inputs, [&](const Binned& own) { return same_name(own.name, input); });
  return found == inputs.end() ? nullptr : &*found;
}

Profile Profile::from_json(const Json& json) {
  Profile profile{number_or(json.at("horizon"), missing)};
  for (const Json& saved : json.at("times")) {
    Time& time =
        profile.times.emplace_back(Time{saved.at("at"), saved.at("patients"), {}, binned_from_json(saved.at("risk"))});
    for (const Json& input : saved.at("inputs")) time.inputs.push_back(binned_from_json(input));
  }
  return profile;
}

Json Profile::to_json() const {
  Json json{{"horizon", horizon}, {"times", Json::array()}};
  for (const Time& time : times) {
    Json& saved = json["times"].emplace_back(Json{
        {"at", time.at}, {"patients", time.patients}, {"risk", binned_to_json(time.risk)}, {"inputs", Json::array()}});
    for (const Binned& input : time.inputs) saved["inputs"].push_back(binned_to_json(input));
  }
  return json;
}

std::size_t Profile::nearest(double at) const {
  return static_cast<std::size_t>(
      std::ranges::min_element(times, {}, [&](const Time& time) { return std::abs(time.at - at); }) - times.begin());
}

}  // namespace prognosa
