#include <filesystem>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/simulation/simulation.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

const Option<std::int64_t> patients_option{{"patients", "N", "2000", "How many patients."},
                                           value::whole_number(1, 50'000'000)};
const Option<double> extract_option{
    {"extracted-on", "DATE|today", "", "Give index dates in the three years before this date, and nothing after it."},
    [](std::string_view text) { return same_name(text, "today") ? today() : parse_date(text); }};
const Option<double> swing_option{
    {"swing", "SD", "0.45",
     "How far albumin swings about a patient's own level, in g/dL. 0 keeps the markers constant."},
    value::number(0, 2)};
const Option<double> growth_option{
    {"growth", "SHARE", "0.5", "How much the markers' effects grow over the first year. 0 keeps them constant."},
    value::number(-1, 3)};
const Option<std::int64_t> covariates_option{{"covariates", "N", "20", "How many covariates."},
                                             value::whole_number(1, 10'000)};

const Option<std::int64_t> labs_option{{"labs", "N", "40", "How many labs."}, value::whole_number(3, 99)};
const Option<bool> decedents_option{{"decedents", "", "false", "Give only patients who died, in their last year."},
                                    value::flag};

const Option<double> signal_option{
    {"signal", "SD", "0.7", "How much adverse events and diagnoses tell of the risk. 0 makes them noise."},
    value::number(0, 1.5)};

struct Scenario {
  std::string name;
  std::string_view summary;
  OptionList options;
  Results (*simulate)(const Settings& settings, std::size_t patients, std::uint64_t seed);
};

const std::vector<Scenario> scenarios{
    {"lung",
     "advanced lung cancer, with albumin and ECOG that swing and recover",
     {&swing_option, &growth_option},
     [](const Settings& settings, std::size_t patients, std::uint64_t seed) {
       return simulate_lung({patients, settings[swing_option], settings[growth_option]}, seed);
     }},
    {"hospice",
     "hospice patients with log-normal survival, by performance status and age",
     {},
     [](const Settings&, std::size_t patients, std::uint64_t seed) { return simulate_hospice(patients, seed); }},
    {"labs",
     "routine labs at weekly visits, of which three drift most as death nears",
     {&labs_option, &decedents_option},
     [](const Settings& settings, std::size_t patients, std::uint64_t seed) {
       return simulate_labs({patients, static_cast<std::size_t>(settings[labs_option]), settings[decedents_option]},
                            seed);
     }},
    {"decline",
     "steady and sudden declines before death, and the end-of-life care that follows each",
     {},
     [](const Settings&, std::size_t patients, std::uint64_t seed) { return simulate_decline(patients, seed); }},
    {"claims",
     "46 treatments, 18 adverse events and diagnosis codes",
     {&signal_option},
     [](const Settings& settings, std::size_t patients, std::uint64_t seed) {
       return simulate_claims(patients, settings[signal_option], seed);
     }},
    {"flat",
     "normal covariates and a Weibull hazard, with no records",
     {&covariates_option},
     [](const Settings& settings, std::size_t patients, std::uint64_t seed) {
       return simulate_flat(patients, static_cast<std::size_t>(settings[covariates_option]), seed);
     }}};

/// A folder may be filled again only if a simulation filled it, and no table of that one would be left over.
void require_replaceable(const fs::path& folder, const Results& simulated) {
  for (const std::string name : {"patients", "measurements", "events"}) {
    if (!fs::exists(folder / (name + ".csv")) || (fs::exists(folder / "truth.csv") && simulated.find(name) != nullptr))
      continue;
    refuse("{} already holds another cohort, which is left as it is. Name a new folder.", folder.string());
  }
}

Results simulate(const Request& request, const Context& context) {
  std::vector<std::string> names;
  for (const Scenario& scenario : scenarios) names.push_back(scenario.name);
  const Scenario& scenario = scenarios[value::choose(request.arguments[0], names)];
  request.settings.check(combine({{&patients_option, &extract_option}, scenario.options, option::of_every_task()}),
                         scenario.name);
  Results simulated =
      scenario.simulate(request.settings, static_cast<std::size_t>(request.settings[patients_option]), context.seed);

  if (const auto date = request.settings.given(extract_option)) extract_on(*date, context.seed, simulated);
  if (request.arguments.size() == 1) return simulated;
  const fs::path folder = request.arguments[1];
  require_replaceable(folder, simulated);
  Results results{.tables = {simulated.at("truth")}};
  for (const Table& table : simulated.tables)
    results.files.push_back({folder / (table.name + ".csv"), to_csv_text(table)});
  results.remarks.push_back(
      fmt::format("Cohort: {}, with {}", folder.string(), count_of(simulated.at("patients").rows(), "patient")));
  return results;
}

}  // namespace

Task simulate_task() {
  Task task{.name = "simulate",
            .arguments = "NAME [OUT]",
            .summary = "Write a simulated cohort with known truth",
            .details =
                "The folder OUT gets the cohort's tables, and truth.csv with the effects that made it. Without OUT, "
                "they are the results.\n\nCohorts:",
            .examples = {"simulate lung cohort/ --patients 5000", "simulate flat big/ --patients 1000000 --seed 7"},
            .option_groups = {{"Cohort", {&patients_option, &extract_option}}},
            .run = simulate};
  for (const Scenario& scenario : scenarios) {
    task.details += fmt::format("\n  {:<16}{}", scenario.name, scenario.summary);
    if (!scenario.options.empty()) task.option_groups.push_back({"For " + scenario.name, scenario.options});
  }
  return task;
}

}  // namespace prognosa
