#include "prognosa/tasks/worklist.h"

#include <filesystem>
#include <limits>

#include "prognosa/base/dates.h"
#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/deployment/freshness.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace {

const Option<double> date_option{{"date", "DATE", "", "The day of the list. By default, today."}, parse_date};
const Option<double> horizon_option{
    {"horizon", "DURATION", "", "The span of the risk. By default 180 days, or the nearest that the model has."},
    parse_positive_duration};
const Option<double> threshold_option{{"threshold", "RISK", "0.1", "The risk from which a patient is listed."},
                                      value::fraction};
const Option<double> freshness_option{
    {"max-age", "DURATION", "90", "A measurement that is older than this counts as missing."}, parse_duration};
const Option<double> lag_option{
    {"max-lag", "DURATION", "7", "Refuse an extract whose latest record is older than this."}, parse_duration};
const Option<std::vector<std::string>> absent_option{
    {"absent", "NAMES", "", "Confirm that these measurements or events have truly stopped, or that nobody has them."},
    value::list};
const Option<std::string> appointments_option{
    {"appointments", "DATA", "", "List only the patients who are booked in this table of patient_id and date."},
    value::text};
const Option<double> within_option{{"within", "DURATION", "7", "How far ahead an appointment counts."}, parse_duration};
const Option<std::string> clinician_option{
    {"clinician", "COLUMN", "",
     "Make a list for each value of this column, of the appointments or else of the patients."},
    value::text};
const Option<std::int64_t> cap_option{{"cap", "N", "", "The most patients on each list. The others go in over_cap."},
                                      value::whole_number(1, 1'000'000)};
const Option<std::string> skip_option{
    {"skip", "DATA", "", "Leave out the patients in this table, such as those already spoken to."}, value::text};
const Option<std::string> previous_option{
    {"previous", "FILE", "", "Give the changes since this saved list. By default they are since a week ago."},
    value::text};
const Option<std::string> save_option{
    {"save", "FILE", "", "Keep what was shown, for the next --previous. It names patients."}, value::text};

SavedList read_previous(const std::string& file, const WorklistPlan& plan) {
  SavedList list = SavedList::read(file);
  if (list.horizon != plan.horizon)
    refuse("{} has risks within {}, and this list within {}. Give the same --horizon.", file,
           format_duration(list.horizon), format_duration(plan.horizon));
  if (list.date > plan.date)
    refuse("{} is from {}, after this list. Give an earlier one.", file, format_date(list.date));
  return list;
}

Results worklist(const Request& request, const Context& context) {
  const auto file = request.settings.given(save_option);
  if (file && !SavedList::may_replace(*file))
    refuse("{} exists and is not a saved list, so it is left as it is. Give another name.", *file);
  const DeployedModel model = load_deployed_model(request.reader, request.arguments[0]);
  Worklist list = read_worklist(model, request.reader, request.arguments[1], request.settings, context).first;
  Results& results = list.results;
  results.remarks = {"Absence from the list is not safety: many patients' risk stays low until their last weeks.",
                     model.validation_text()};
  if (file) {
    results.files.push_back({*file, list.kept.text(results.at("worklist"))});
    results.remarks.push_back("Saved: " + *file);
  }
  return std::move(results);
}

}  // namespace

OptionGroup worklist_option_group() {
  return {"The list",
          {&date_option, &horizon_option, &threshold_option, &freshness_option, &lag_option, &absent_option,
           &appointments_option, &within_option, &clinician_option, &cap_option, &skip_option, &previous_option}};
}

Screening screening_for(const DeployedModel& model, const Settings& settings) {
  return {settings.given(date_option).value_or(today()), settings.given(horizon_option).value_or(model.horizon),
          settings[threshold_option], settings[freshness_option]};
}

DeployedModel load_deployed_model(const Reader& reader, const std::string& place) {
  return {load_model(reader, place), std::filesystem::path(place).stem().string()};
}

void require_index_dates(const Cohort& cohort) {
  if (std::ranges::all_of(cohort.index_date, is_missing))
    refuse("{} has no index_date, so nothing can be placed in the calendar. Add the column.", cohort.file);
}

std::pair<Worklist, Cohort> read_worklist(const DeployedModel& model, const Reader& reader, const std::string& place,
                                          const Settings& settings, const Context& context) {
  WorklistPlan plan{
      screening_for(model, settings),
      static_cast<std::size_t>(settings.given(cap_option).value_or(std::numeric_limits<std::int64_t>::max()))};
  if (settings.has(within_option) && !settings.has(appointments_option))
    refuse("--within is for --appointments. Add that, or take it out.");
  if (const auto file = settings.given(previous_option)) plan.previous = read_previous(*file, plan);
  if (settings.has(option::deaths_complete_to))
    refuse("--deaths-complete-to would list patients who are known to have died since. Take it out.");
  Cohort cohort = load_cohort(reader, place, settings, Need::living, context);
  require_index_dates(cohort);
  require_fresh(model, cohort, plan.date, settings[lag_option],
                settings.given(absent_option).value_or(std::vector<std::string>()));
  if (std::ranges::all_of(cohort.event, is_missing))
    context.warn("{} does not say who has died, so everybody is taken to be alive. Add a column death_date or event.",
                 cohort.file);

  const std::string clinician = settings.given(clinician_option).value_or("");
  const auto appointments = settings.given(appointments_option);
  plan.roster = appointments ? read_appointments(reader, *appointments, cohort, clinician, plan.date,
                                                 plan.date + settings[within_option], settings, context)
                             : roster_of(cohort, clinician);
  if (const auto file = settings.given(skip_option)) {
    plan.skipped = read_ids(reader, *file, settings);
    const auto known = static_cast<std::size_t>(
        std::ranges::count_if(cohort.ids, [&](const std::string& id) { return plan.skipped.contains(id); }));
    if (known < plan.skipped.size())
      context.warn("the cohort lacks {} of {}. Check that both spell ids alike.",
                   count_of(plan.skipped.size() - known, "id"), *file);
  }
  Worklist list = make_worklist(model, cohort, plan, context);
  return {std::move(list), std::move(cohort)};
}

Task worklist_task() {
  return {.name = "worklist",
          .arguments = "FILE DATA",
          .summary = "List the living patients whose risk is over a threshold, as of a date",
          .details =
              "The cohort needs a column index_date. Patients who cannot be scored are listed apart, and a stale "
              "extract or a missing feed is refused.",
          .examples = {"worklist dynamic.model today/",
                       "worklist dynamic.model today/ --appointments booked.csv --clinician oncologist --cap 6 "
                       "--previous list.json --save list.json"},
          .option_groups = {worklist_option_group(), cohort_option_group(), {"Output", {&save_option}}},
          .run = worklist};
}

}  // namespace prognosa
