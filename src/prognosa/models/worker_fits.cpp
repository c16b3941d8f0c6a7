#include "prognosa/models/worker_fits.h"

#include <nlohmann/json.hpp>

#include "prognosa/cohort/holdings.h"
#include "prognosa/models/registry.h"

namespace prognosa {
namespace {

Settings settings_in(const Json& json) {
  Settings settings;
  for (const auto& [name, text] : json.items()) settings.set(name, text);
  return settings;
}

}  // namespace

Fit fit_anywhere(const Family& family, const Training& training, const Context& context) {
  const CohortCopies* copies = training.cohort.copies.get();
  if (copies == nullptr || training.with_results) return family.fit(training, context);
  throw_if_stopped();
  const Json job{{"place", copies->place},
                 {"reading", copies->settings.values()},
                 {"digest", training.cohort.digest(training.patients)},
                 {"family", family.name},
                 {"patients", std::vector(training.patients.begin(), training.patients.end())},
                 {"settings", training.settings.values()},
                 {"set_aside", training.set_aside},
                 {"shares_terms", training.shares_terms},
                 {"seed", context.seed}};
  const Json answer = Json::parse(copies->workers.fit(job.dump()));
  if (answer.contains("refusal")) throw InputError(answer["refusal"].get<std::string>());
  return {load_nested_model(answer)};
}

std::string do_fit_job(const std::string& job, const std::function<Cohort(const std::string&, const Settings&)>& load) {
  const Json asked = Json::parse(job);
  const Cohort cohort = load(asked.at("place"), settings_in(asked.at("reading")));
  const std::vector<Row> patients = asked.at("patients");
  const auto is_there = [&](Row patient) { return patient < cohort.size(); };
  if (!std::ranges::all_of(patients, is_there) || cohort.digest(patients) != asked.at("digest"))
    throw std::runtime_error(
        fmt::format("a worker's {} has other patients. Give every machine the same files.", cohort.file));
  try {
    const Settings settings = settings_in(asked.at("settings"));
    const Training training{cohort, patients, settings, asked.at("set_aside"), asked.at("shares_terms"), false};
    const auto model =
        find_family(asked.at("family").get<std::string>()).fit(training, {.seed = asked.at("seed")}).model;
    return Json{{"family", model->traits().family}, {"model", model->to_json()}}.dump();
  } catch (const InputError& error) {
    return Json{{"refusal", error.what()}}.dump();
  }
}

}  // namespace prognosa
