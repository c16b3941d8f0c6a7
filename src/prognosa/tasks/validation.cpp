#include "prognosa/tasks/validation.h"

#include <algorithm>

#include "prognosa/base/dates.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/score_tables.h"

namespace prognosa {
namespace {

constexpr std::size_t cross_validated_resamples = 200;

const Option<Condition> test_option{{"test", "COLUMN=VALUE", "", "Hold out the patients who match."}, Condition::parse};
const Option<double> test_fraction_option{
    {"test-fraction", "F", "0.33", "Hold out this share of the patients, at random and balanced on deaths."},
    value::fraction};
const Option<std::int64_t> folds_option{
    {"folds", "K", "", "Cross-validate, in folds of patients balanced on deaths. --bootstrap then defaults to 200."},
    value::whole_number(2, 100'000)};
const Option<std::int64_t> repeats_option{{"repeats", "R", "1", "Draw the folds this many times, and average."},
                                          value::whole_number(1, 10'000)};
const Option<std::string> fold_column_option{
    {"fold-column", "COLUMN", "", "Cross-validate, with this column's levels as the folds."}, value::text};
const Option<std::string> site_column_option{
    {"site-column", "COLUMN", "", "Leave out one site at a time, and give each site's results too."}, value::text};
const Option<double> test_from_option{
    {"test-from", "DATE", "", "Hold out the patients whose index date is this or later."}, parse_date};
const Option<std::int64_t> optimism_option{
    {"optimism", "B", "", "Correct the apparent scores by Harrell's bootstrap, with this many resamples."},
    value::whole_number(1, 100'000)};

void refuse_together(const Settings& settings, const OptionList& options) {
  std::vector<std::string> given;
  for (const OptionInfo* option : options) {
    if (settings.has(*option)) given.push_back(fmt::format("--{}", option->name));
  }
  if (given.size() > 1) refuse("{} are different ways to validate. Give one.", join(given, " and "));
}

}  // namespace

OptionList Validation::options() {
  return {&test_option,    &test_fraction_option, &test_from_option,   &option::external, &folds_option,
          &repeats_option, &fold_column_option,   &site_column_option, &optimism_option};
}

Validation::Validation(const Cohort& cohort, const Cohort* external, const Settings& settings, const Context& context)
    : groups_{{"all", cohort, all_rows(cohort.size())}},
      optimism_resamples_(static_cast<std::size_t>(settings.given(optimism_option).value_or(0))) {
  const OptionList splits{&test_option, &test_fraction_option, &test_from_option, &option::external};
  refuse_together(settings, combine({splits, {&folds_option, &fold_column_option, &site_column_option}}));
  refuse_together(settings, combine({splits, {&optimism_option}}));
  if (settings.has(repeats_option) && !settings.has(folds_option))
    refuse("--repeats draws random folds again, so it needs --folds.");
  if (external != nullptr) {
    groups_.front().name = "development";
    groups_.push_back({"external", *external, all_rows(external->size())});
    description_ = "The models were judged on an external cohort.";
  } else if (settings.has(folds_option) || settings.has(fold_column_option) || settings.has(site_column_option)) {
    plan_folds(cohort, settings);
  } else if (optimism_resamples_ > 0) {
    description_ = fmt::format(
        "The apparent scores were corrected for optimism by Harrell's bootstrap, with {}. "
        "Calibration and classification are apparent.",
        count_of(optimism_resamples_, "resample"));
  } else {
    hold_out(cohort, settings, context);
  }
}

void Validation::plan_folds(const Cohort& cohort, const Settings& settings) {
  const Option<std::string>& by_column = settings.has(site_column_option) ? site_column_option : fold_column_option;
  column_ = settings.given(by_column);
  folds_ = {static_cast<std::size_t>(settings.given(folds_option).value_or(0)),
            static_cast<std::size_t>(settings[repeats_option]), column_};
  if (column_) cohort.covariate(*column_, by_column.name);
  if (folds_->folds > cohort.size())
    refuse("--folds {} is more than the {} patients. Use fewer.", folds_->folds, cohort.size());
  description_ =
      column_ ? fmt::format("The models were cross-validated, with the levels of {} as folds.", *column_)
              : fmt::format("The models were cross-validated in {} folds of patients, balanced on deaths{}.",
                            folds_->folds, folds_->repeats > 1 ? fmt::format(", drawn {} times", folds_->repeats) : "");
}

std::string Validation::description() const {
  if (!folds_) return description_;
  return description_ + (folds_->refits_resamples
                             ? " Everything was fitted again in each fold, and in each resample behind the intervals."
                             : " Everything was fitted again in each fold. The intervals take those fits as given.");
}

void Validation::hold_out(const Cohort& cohort, const Settings& settings, const Context& context) {
  std::vector<Row> held_out;
  if (const auto date = settings.given(test_from_option)) {
    if (cohort.index_date.empty())
      refuse("--test-from needs a column index_date in {}. Add it, or use --test.", cohort.file);
    held_out = rows_where(cohort.size(), [&](Row patient) { return cohort.index_date[patient] >= *date; });
    description_ = fmt::format("The patients with an index date from {} were held out.", format_date(*date));
  } else if (const auto condition = settings.given(test_option)) {
    held_out = cohort.require_matching(*condition, test_option.name);
    column_ = condition->column;
    description_ = fmt::format("The patients with {} were held out.", condition->text());
  } else {
    const double fraction = settings[test_fraction_option];
    held_out = draw_test_patients(cohort, fraction, Random(context.seed, Stream::split, 0));
    description_ = fmt::format("A random {:.3g}% of the patients were held out, balanced on deaths.", 100 * fraction);
    if (!settings.has(test_fraction_option)) {
      context.note(
          "a random {:.3g}% of the patients are held out. Choose them with --test, or cross-validate with --folds.",
          100 * fraction);
    }
  }
  if (held_out.empty() || held_out.size() == cohort.size())
    refuse("the split leaves nobody to {}. Change --test, --test-from or --test-fraction.",
           held_out.empty() ? "test on" : "fit to");
  groups_.clear();
  groups_.push_back({"training", cohort, other_rows(held_out, cohort.size())});
  groups_.push_back({"test", cohort, std::move(held_out)});
}

std::string Validation::label() const {
  if (holds_out()) return &test().cohort == &training().cohort ? "held out" : "other cohort";
  return folds_ ? "cross-validated" : "optimism-corrected";
}

ScoringPlan Validation::scoring_plan(const Settings& settings, const Context& context) const {
  ScoringPlan plan = ScoringPlan::from(settings, context);
  if (folds_ && folds_->refits_resamples && !settings.has(option::bootstrap))
    plan.resamples = cross_validated_resamples;
  if (!plan.by) plan.by = settings.given(site_column_option);
  return plan;
}

std::vector<Scores> Validation::add_tables(const TestSet& test, std::span<const Predictions> predictions,
                                           const Procedure& procedure, Results& results, const Context& context) const {
  ScoringPlan plan = procedure.plan;
  if (folds_) {
    plan.resamples = 0;
    plan.calibrate = false;
  }
  std::vector<Scores> scores = score(test, predictions, plan, folds_ ? Context{.seed = context.seed} : context);
  std::vector<Scores> corrected;
  if (optimism_resamples_ > 0)
    corrected = correct_optimism(test.cohort, procedure, scores, optimism_resamples_, context);
  if (folds_) {
    const std::vector<Scores> apparent =
        std::exchange(scores, cross_validate(test.cohort, procedure, *folds_, context));
    set_apparent(scores, apparent);
  }
  add_score_tables(holds_out() || folds_ ? scores : corrected, predictions, procedure.plan, results);
  if (optimism_resamples_ > 0) results.tables.push_back(optimism_table(corrected, predictions, procedure.plan));
  return holds_out() || folds_ ? scores : corrected;
}

}  // namespace prognosa
