#include "prognosa/tasks/study.h"

#include <algorithm>

#include "prognosa/base/text.h"
#include "prognosa/cohort/load.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/score_tables.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/stats/splits.h"
#include "prognosa/tasks/shared_options.h"

namespace prognosa {
namespace {

const Option<Condition> test_option{{"test", "COLUMN=VALUE", "", "Hold out the patients who match."}, Condition::parse};
const Option<double> test_fraction_option{
    {"test-fraction", "F", "0.33", "Hold out this share of the patients, at random and balanced on deaths."},
    value::fraction};

struct Split {
  std::vector<Row> training;
  std::vector<Row> test;
  std::string description;
};

Split split_patients(const Cohort& cohort, const Settings& settings, const Context& context) {
  Split split;
  if (const auto condition = settings.given(test_option)) {
    if (settings.has(test_fraction_option))
      refuse("--test and --test-fraction both choose the test patients. Give one.");
    split.test = cohort.require_matching(*condition, test_option.name);
    split.description = fmt::format("The patients with {} were held out.", condition->text());
  } else {
    const double fraction = settings[test_fraction_option];
    split.test = draw_test_patients(cohort.event, fraction, context.seed);
    split.description =
        fmt::format("A random {:.3g}% of the patients were held out, balanced on deaths.", 100 * fraction);
    if (!settings.has(test_fraction_option)) {
      context.note("a random {:.3g}% of the patients are held out. Choose them with --test or --test-fraction.",
                   100 * fraction);
    }
  }
  split.training = other_rows(split.test, cohort.size());
  if (split.training.empty() || split.test.empty()) {
    refuse("the split leaves nobody to {}. Change --test or --test-fraction.",
           split.test.empty() ? "test on" : "fit to");
  }
  return split;
}

Table cohort_table(const Cohort& cohort, const Split& split) {
  Table table("cohort");
  for (const auto& [name, patients] : {std::pair("training", &split.training), std::pair("test", &split.test)}) {
    table.add_row(
        {{"patients", name},
         {"count", std::ranges::count_if(*patients, [&](Row patient) { return cohort.has_outcome(patient); })},
         {"deaths", std::ranges::count_if(*patients, [&](Row patient) { return cohort.died_by(patient, infinity); })}});
  }
  return table;
}

Settings settings_of(const StudyModel& model, const Settings& study) {
  OptionList inherited = model.family->options;
  if (model.family->static_in_comparisons) std::erase(inherited, &option::at);
  return model.settings.over(study.only(inherited));
}

void require_used(const Study& study) {
  const Settings of_families = study.settings.only(family_options());
  for (const auto& given : of_families.values()) {
    const auto takes = [&](const StudyModel& model) {
      return find_option(model.family->options, given.first) != nullptr;
    };
    if (std::ranges::none_of(study.models, takes)) refuse("none of the models takes --{}. Take it out.", given.first);
  }
}

/// Runs `work` for each model, with its name before all that it says.
void for_each_model(const Study& study, const Context& context,
                    const std::function<void(std::size_t, const Context&)>& work) {
  parallel_in_order(study.models.size(), context, [&](std::size_t m, const Context& own) {
    const std::string& name = study.models[m].name;
    Context named = own;
    named.say = [&](Tone tone, const std::string& message) { own.say(tone, name + ": " + message); };
    try {
      work(m, named);
    } catch (const InputError& error) {
      refuse("{}: {}", name, error.what());
    }
  });
}

std::vector<Fit> fit_models(const Study& study, const Cohort& cohort, std::span<const Row> patients,
                            const Context& context) {
  std::vector<std::string> set_aside = columns_named_by(study.settings);
  if (const auto condition = study.settings.given(test_option)) set_aside.push_back(condition->column);
  std::vector<Fit> fits(study.models.size());
  Progress progress(context, "Fitting", fits.size());
  for_each_model(study, context, [&](std::size_t m, const Context& own) {
    const StudyModel& model = study.models[m];
    fits[m] = model.family->fit(
        {cohort, patients, settings_of(model, study.settings), set_aside, !model.settings.has(option::terms)}, own);
    progress.step();
  });
  return fits;
}

ReportHeading heading_of(const Study& study, std::span<const Fit> fits, const Split& split, const Context& context) {
  ReportHeading heading{study.title};
  for (std::size_t m = 0; m < fits.size(); ++m) {
    const ModelTraits traits = fits[m].model->traits();
    heading.methods.emplace_back(study.models[m].name, fmt::format("A {} model on {}, fitted at {}.", traits.family,
                                                                   fits[m].model->terms(), traits.fitted_at.text()));
  }
  heading.methods.emplace_back("Validation", split.description);
  describe_evaluation(study.settings, context.seed, heading);
  return heading;
}

}  // namespace

std::vector<OptionGroup> study_option_groups() {
  std::vector<OptionGroup> groups = model_option_groups();
  groups.insert(groups.begin() + 1,
                {{"Validation", {&test_option, &test_fraction_option}}, {"Evaluation", option::of_evaluation()}});
  groups.push_back(cohort_option_group());
  groups.push_back({"Output", {&option::report}});
  return groups;
}

std::vector<std::string_view> study_highlights() {
  return {"cohort", "averages|metrics", "average_differences|differences", "classification"};
}

Results run_study(const Study& study, const Reader& reader, const Context& context) {
  const Settings& settings = study.settings;
  const std::vector<double> horizons = settings[option::horizons];
  require_used(study);
  const Cohort cohort = load_cohort(reader, study.data, settings, Need::outcomes, context);
  const Split split = split_patients(cohort, settings, context);
  const std::vector<Fit> fits = fit_models(study, cohort, split.training, context);

  Results results{.tables = {cohort_table(cohort, split)}};
  std::vector<Times> fitted_at;
  for (std::size_t m = 0; m < fits.size(); ++m) {
    fitted_at.push_back(fits[m].model->traits().fitted_at);
    for (const Table& table : fits[m].results.tables) {
      results.table(table.name == "summary" ? "models" : table.name).add_rows({{"model", study.models[m].name}}, table);
    }
  }
  const TestSet test(cohort, split.test, settings.given(option::at).value_or(Times::covering(fitted_at)), horizons);
  std::vector<Predictions> predictions(fits.size());
  for_each_model(study, context, [&](std::size_t m, const Context& own) {
    predictions[m] = predictions_of(*fits[m].model, study.models[m].name, test, own);
    predictions[m].validation = "held out";
  });
  const ScoringPlan plan = ScoringPlan::from(settings);
  add_score_tables(score(test, predictions, plan, context), predictions, plan, results);
  add_report(settings, heading_of(study, fits, split, context), results);
  return results;
}

}  // namespace prognosa
