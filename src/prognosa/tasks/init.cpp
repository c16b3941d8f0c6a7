

#include <filesystem>
#include <sstream>

#include "prognosa/base/toml_file.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study_defaults.h"
#include "prognosa/tasks/task_list.h"

namespace prognosa {
namespace fs = std::filesystem;
namespace {

const Option<std::string> file_option{{"output", "FILE", "study.toml", "Where to write the study.", 'o'}, value::text};

constexpr std::string_view eligibility_example = R"(# Each rule's losses go into the report's flow of patients.
# [[mapping.eligibility]]
# name = "adults"
# rule = "age >= 18"

)";

std::string quoted(std::string_view text) {
  std::ostringstream out;
  out << toml::toml_formatter(toml::value<std::string>(text), toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string line(std::string_view key, std::string_view text) { return fmt::format("{} = {}\n", key, quoted(text)); }

/// The options for reading, with their places taken from the file's folder.
std::string cohort_lines(const Request& request, const fs::path& file) {
  const auto from_file = [&](const std::string& place) {
    return fs::exists(place) ? fs::proximate(place, fs::absolute(file).parent_path()).string() : place;
  };
  std::string text = line("data", from_file(request.arguments[0]));
  const Settings reading = request.settings.only(option::of_cohort());
  for (const auto& [name, given] : reading.values()) {
    const bool has_places = name == option::mapping.name || name == option::code_map.name;
    std::vector<std::string> items = has_places ? value::list(given) : std::vector{given};
    for (std::string& item : items) item = has_places ? from_file(item) : item;
    text += line(name, join(items, ","));
  }
  return text;
}

Results init(const Request& request, const Context& context) {
  const fs::path file = request.settings[file_option];
  if (fs::exists(file)) refuse("{} exists, and is left as it is. Give -o another name.", file.string());
  const Cohort cohort = load_cohort(request.reader, request.arguments[0], request.settings, Need::outcomes, context);
  Study study{.settings = request.settings};
  choose_validation(study, cohort, context);
  complete_study(study, Validation(cohort, nullptr, study.settings, {.seed = context.seed}), context);
  const auto setting = [&](const OptionInfo& option) { return line(option.name, study.settings.text(option)); };
  const bool has_folds = study.settings.values().contains("folds");
  std::string text = fmt::format(
      R"(# Run this with: prognosa run FILE. 'prognosa compare --help' explains every key. Paths start at this file's folder.
{}{}
# When risks are predicted, counted from the index date, and how far ahead they look.
{}{}
# These were chosen from the data. Check that each is known at the time of prediction.
{}missing = "indicator"

# How the models are judged. Keep one of these.
{}test-fraction = 0.33
{}folds = 5
# test-from = 2020-01-01
# site-column = "hospital"
# external = "other-cohort"

{}# by = "sex"
# thresholds = [0.1, 0.3]

{}# A model may have its own name, terms and options. The ensemble stacks the others.
)",
      line("title", study.title), cohort_lines(request, file), setting(option::at), setting(option::horizons),
      setting(option::terms), has_folds ? "# " : "", has_folds ? "" : "# ", setting(option::metrics),
      study.settings.has(option::mapping) ? "" : eligibility_example);
  for (const StudyModel& model : study.models) {
    text += "[[model]]\n" + line("family", model.family->name);
    const Settings own = model.settings.over(model.defaults);
    for (const auto& [name, given] : own.values()) text += name == option::missing_values.name ? "" : line(name, given);
    text += &model == &study.models.back() ? "" : "\n";
  }
  return {.files = {{file, text}},
          .remarks = {fmt::format("Study: {0}. Read it, then: prognosa run {0}", file.string())}};
}

}  // namespace

Task init_task() {
  return {.name = "init",
          .arguments = "DATA",
          .summary = "Write a commented study file for a cohort",
          .details = "It holds what compare would choose from the data, for you to change.",
          .examples = {"init cohort/", "init omop/ --index-cohort 12 -o lung.toml"},
          .option_groups = {cohort_option_group(), {"Output", {&file_option}}},
          .run = init};
}

}  // namespace prognosa
