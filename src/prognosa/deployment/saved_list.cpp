#include "prognosa/deployment/saved_list.h"

#include <filesystem>

#include "prognosa/base/dates.h"
#include "prognosa/base/json_numbers.h"
#include "prognosa/base/saved_file.h"
#include "prognosa/report/data_formats.h"

namespace prognosa {
namespace {

constexpr SavedFormat format{"prognosa-worklist", 1, "saved list", "prognosa worklist ... --save FILE"};

}  // namespace

SavedList SavedList::read(const std::string& file) {
  SavedList list;
  format.read(file, [&](const Json& json) {
    list = {parse_date(json.at("date").get<std::string>()), json.at("horizon"), json.at("threshold"), json.at("model")};
    for (const Json& patient : json.at("patients"))
      list.patients[patient.at(0)] = {number_or(patient.at(1), missing), patient.at(2)};
  });
  return list;
}

bool SavedList::may_replace(const std::string& file) {
  if (!std::filesystem::is_regular_file(file)) return true;
  const std::string start = read_file(file, 64);
  return start.empty() || start.find(format.name) != std::string::npos;
}

std::string SavedList::text(const Table& shown) const {
  Json json = format.start();
  json.update({{"date", format_date(date)},
               {"horizon", horizon},
               {"threshold", threshold},
               {"model", model},
               {"shown", Json::parse(to_json_text({shown}))[shown.name]},
               {"patients", Json::array()}});
  for (const auto& [id, entry] : patients) json["patients"].push_back(Json::array({id, entry.risk, entry.was_shown}));
  return json.dump() + '\n';
}

}  // namespace prognosa
