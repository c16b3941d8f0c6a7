#include "prognosa/tasks/cluster.h"

#include <nlohmann/json.hpp>

#include <set>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/holdings.h"
#include "prognosa/explanation/profiling.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/partitions/partitioned_cohort.h"
#include "prognosa/models/partitions/survey.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/worker_fits.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/saving.h"

namespace prognosa {

namespace {

/// Patients are dealt out at random, so any one partition is a fair sample.
Profile largest_profile(const Model& model, const Partitions& partitions) {
  const Json question{{"about", "profile"}, {"family", model.traits().family}, {"model", model.to_json()}};
  std::vector<Profile> profiles;
  for (const std::string& answer : partitions.survey(question.dump()))
    profiles.push_back(Profile::from_json(Json::parse(answer)));
  return std::ranges::max(profiles, {},
                          [](const Profile& own) { return own.times.empty() ? 0 : own.times.front().patients; });
}

}  // namespace

void require_partitionable(const Settings& settings) {
  // A list of what works, so that a new option is refused until it has been thought through.
  static const std::set<std::string_view> allowed{"at",         "baseline",        "basis-size",  "code-map",
                                                  "covariance", "date-order",      "death-value", "deaths-complete-to",
                                                  "decimal",    "event-column",    "horizons",    "id-column",
                                                  "interval",   "max-age",         "missing",     "missing-codes",
                                                  "out",        "outcome",         "output",      "periods",
                                                  "quantiles",  "restricted-mean", "seed",        "strata",
                                                  "terms",      "threads",         "ties",        "time-column",
                                                  "until",      "window"};
  for (const auto& given : settings.values()) {
    if (!allowed.contains(given.first))
      refuse("--{} needs all the patients on one machine. Take it out, or filter the tables first.", given.first);
  }
  if (settings[option::missing_values] != MissingValues::drop)
    refuse("--missing: a fit to partitions leaves incomplete snapshots out. Fill the gaps first, or take it out.");
}

PartitionedFit fit_to_partitions(const Family& family, const Request& request, const Context& context) {
  const Settings& settings = request.settings;
  if (!family.fits_partitions)
    refuse("{} needs all the patients on one machine. Fit cox, landmark or logistic, or take a sample.", family.name);
  require_partitionable(settings);
  const Cohort witnesses = load_cohort(request.reader, request.arguments.back(), settings, Need::outcomes, {});
  const PartitionedCohort whole(*request.reader.holdings().partitions, context);
  PartitionedFit fitted{family.fit(
      {.cohort = witnesses, .patients = all_rows(witnesses.size()), .settings = settings, .partitions = &whole},
      context)};
  fitted.text = model_file_text({.model = fitted.model,
                                 .provenance = whole.provenance(options_to_keep(family, fitted, settings)),
                                 .profile = largest_profile(*fitted.model, *request.reader.holdings().partitions)});
  return fitted;
}

std::string answer_survey(const Request& request, std::span<const std::string> guests, const std::string& question) {
  std::vector<std::string> said;
  const Cohort cohort = load_cohort(request.reader, request.arguments.back(), request.settings, Need::outcomes,
                                    {.say = [&](Tone, const std::string& message) { said.push_back(message); }});
  std::set<std::string_view> others;
  for (const std::string& id : guests) others.insert(trim(id));
  const std::vector<Row> own =
      rows_where(cohort.size(), [&](Row patient) { return !others.contains(cohort.ids[patient]); });
  const Json asked = Json::parse(question);
  return asked.at("about") == "profile" ? profile_of(load_nested_model(asked), cohort, own).to_json().dump()
                                        : answer_survey(cohort, own, said, asked);
}

std::string answer_fit_job(const Reader& reader, const std::string& job) {
  return do_fit_job(job, [&](const std::string& place, const Settings& settings) {
    return load_cohort(reader, place, settings, Need::outcomes, {});
  });
}

}  // namespace prognosa
