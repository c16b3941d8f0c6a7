#include "prognosa/tasks/study.h"

#include <algorithm>

#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/cohort/shared_patients.h"
#include "prognosa/evaluation/cohort_tables.h"
#include "prognosa/evaluation/ranking.h"
#include "prognosa/explanation/explanations.h"
#include "prognosa/models/provenance.h"
#include "prognosa/models/registry.h"
#include "prognosa/report/data_formats.h"
#include "prognosa/tasks/loading.h"
#include "prognosa/tasks/shared_options.h"
#include "prognosa/tasks/study_defaults.h"
#include "prognosa/tasks/study_file.h"
#include "prognosa/tasks/study_record.h"
#include "prognosa/tasks/study_text.h"

namespace prognosa {
namespace {

const Option<double> expected_r2_option{
    {"expected-r2", "R", "",
     "The Cox-Snell R-squared behind the minimum sample size. By default, 15% of its greatest."},
    value::fraction};

RecordsNeeded records_needed_in(const Study& study) {
  if (study.models.empty()) return {};
  std::vector<Settings> all;
  for (const StudyModel& model : study.models) {
    if (model.family->finds_terms) return {};
    all.push_back(model.settings.over(study.settings));
  }
  RecordsNeeded needed = records_needed_by(all);
  needed.all_measurements |= study.settings.given(option::at).value_or(Times()).kind != Times::Kind::grid;
  return needed;
}

void require_used(const Study& study) {
  OptionList own = family_options();
  std::erase(own, &option::horizons);
  const Settings of_families = study.settings.only(own);
  for (const auto& given : of_families.values()) {
    const auto takes = [&](const StudyModel& model) {
      return find_option(model.family->options, given.first) != nullptr;
    };
    if (std::ranges::none_of(study.models, takes)) refuse("none of the models takes --{}. Take it out.", given.first);
  }
  for (const StudyModel& model : study.models) {
    if (model.settings.has(option::outcome) || study.settings.has(option::outcome))
      refuse("a study judges risks of death, so it takes no --outcome. Use fit.");
    if (model.settings.has(option::before_death))
      refuse("before-death picks the snapshots of the whole study. Move it to the top.");
  }
}

/// A model with few risks would take its gaps out of every other's evaluation.
void require_coverage(std::span<const Predictions> predictions, std::vector<std::string>& refusals) {
  constexpr double least_share = 0.8;
  std::vector<double> known;
  for (const Predictions& own : predictions)
    known.push_back(static_cast<double>(std::ranges::count_if(own.risk, std::not_fn(is_missing))));
  for (std::size_t m = 0; m < known.size(); ++m) {
    if (refusals[m].empty() && known[m] < least_share * std::ranges::max(known))
      refusals[m] =
          fmt::format("it has only {:.0f}% as many risks as another model.", 100 * known[m] / std::ranges::max(known));
  }
}

/// Of the snapshots, at the longest horizon.
double share_unscored(const TestSet& test, std::span<const Scores> scores) {
  double scored = 0;
  for (const Scores& own : scores)
    scored += own.group == scores.front().group && own.horizon == test.horizons.back()
                  ? static_cast<double>(own.snapshots)
                  : 0;
  return 1 - scored / static_cast<double>(test.points.size());
}

class StudyRun {
 public:
  StudyRun(const Study& study, const Validation& validation, StudyFits& fits, bool is_automatic, const Context& context)
      : study_(study),
        validation_(validation),
        fits_(fits),
        is_automatic_(is_automatic),
        context_(context),
        procedure_{.horizons = study.settings[option::horizons],
                   .plan = validation.scoring_plan(study.settings, context)} {}

  Results run(Table record) {
    fits_.fit_reported(validation_.training().patients, context_);
    std::vector<Times> fitted_at;
    for (const StudyFits::Entry& entry : fits_.entries) fitted_at.push_back(entry.reported.model->traits().fitted_at);
    procedure_.times = study_.settings.given(option::at).value_or(Times::covering(fitted_at));
    Results judged = judge();
    results_.tables = {flow_table(validation_.training().cohort), group_counts(validation_.groups())};
    add_model_tables();
    std::ranges::move(judged.tables, std::back_inserter(results_.tables));
    results_.remarks = judged.remarks;
    results_.tables.push_back(fits_.failures);
    if (procedure_.plan.for_report) add_report_tables();
    if (!study_.file.empty()) {
      results_.tables.push_back(std::move(record));
      const PatientGroup& training = validation_.training();
      add_final_models(study_, fits_, training.cohort, training.patients.size() == training.cohort.size(), results_,
                       context_);
    }
    if (procedure_.plan.for_report)
      add_report(study_.settings,
                 describe_study(study_, fits_, validation_, procedure_, results_, unscored_, context_.seed), results_);
    return std::move(results_);
  }

 private:
  std::vector<Predictions> predict(const TestSet& test) {
    std::vector<Predictions> predictions(fits_.entries.size());
    std::vector<std::string> refusals = fits_.try_each(context_, [&](std::size_t m, const Context& own) {
      predictions[m] = predictions_of(fits_.entries[m].reported.model, fits_.entries[m].name, test, {}, own);
      predictions[m].validation = validation_.label();
    });
    if (is_automatic_) require_coverage(predictions, refusals);
    fits_.drop(refusals, context_);
    if (fits_.restack(validation_.training().patients, context_)) return predict(test);
    return take(predictions, rows_where(refusals.size(), [&](Row m) { return refusals[m].empty(); }));
  }

  /// Where a model fails in a fold, the others are judged again without it. Their fits are kept.
  Results judge() {
    const TestSet test(validation_.test().cohort, validation_.test().patients, procedure_.times, procedure_.horizons);
    std::vector<Predictions> predictions = predict(test);
    while (true) {
      try {
        Results judged;
        procedure_.learners = fits_.learners();
        const std::vector<Scores> scores = validation_.add_tables(test, predictions, procedure_, judged, context_);
        rank(scores, predictions, judged);
        unscored_ = share_unscored(test, scores);
        return judged;
      } catch (const LearnerError& error) {
        std::vector<std::string> refusals;
        for (const StudyFits::Entry& entry : fits_.entries)
          refusals.emplace_back(entry.name == error.learner ? error.what() : "");
        fits_.drop(refusals, context_);
        std::erase_if(predictions, [&](const Predictions& own) { return own.model == error.learner; });
        if (fits_.restack(validation_.training().patients, context_)) predictions = predict(test);
      }
    }
  }

  void rank(std::span<const Scores> scores, std::span<const Predictions> predictions, Results& judged) {
    // Any regression is simpler than the others, which go by the order of the families.
    constexpr double beyond_regression = 1e9;
    std::vector<double> complexities;
    for (const StudyFits::Entry& entry : fits_.entries) {
      const auto coefficients = entry.reported.model->coefficient_count();
      complexities.push_back(coefficients ? static_cast<double>(*coefficients)
                                          : beyond_regression + static_cast<double>(entry.family - families().data()));
    }
    const Ranking ranking(scores, predictions, complexities, procedure_.plan);
    recommended_ = ranking.recommended;
    if (ranking.advice.empty()) return;
    if (ranking.table.rows() > 0) judged.tables.push_front(ranking.table);
    judged.table("recommendation").add_row({{"advice", ranking.advice}});
    judged.remarks.push_back(ranking.advice);
  }

  void add_model_tables() {
    for (const StudyFits::Entry& entry : fits_.entries) {
      for (const Table& table : entry.reported.results.tables)
        results_.table(table.name == "summary" ? "models" : table.name).add_rows({{"model", entry.name}}, table);
    }
  }

  void add_report_tables() {
    const double first = procedure_.times.grid.empty() ? 0 : procedure_.times.grid.front();
    std::vector<std::string> formulas;
    for (const StudyFits::Entry& entry : fits_.entries) {
      const Model& model = *entry.reported.model;
      if (std::ranges::count(formulas, model.terms()) == 0) formulas.push_back(model.terms());
      add_term_support(model, validation_.training(), results_);
      if (model.parameter_count() == 0) continue;
      results_.table("sample_size")
          .add_row({{"model", entry.name}},
                   sample_size_cells(model, validation_.training(), procedure_.horizons.front(),
                                     study_.settings.given(expected_r2_option).value_or(missing)));
    }
    results_.tables.push_back(
        table_one(validation_.groups(), formulas, first, study_.settings.given(option::max_age).value_or(infinity)));
    explain_recommended(first);
  }

  /// Where nobody is held out, a third are for this alone.
  void explain_recommended(double at) {
    constexpr std::size_t most_resamples = 200;
    const StudyFits::Entry& chosen = fits_.entries[recommended_];
    const Cohort& cohort = validation_.test().cohort;
    std::vector<Row> patients = validation_.test().patients;
    std::shared_ptr<const Model> model = chosen.reported.model;
    try {
      if (!validation_.holds_out()) {
        patients = draw_test_patients(cohort, 1.0 / 3, Random(context_.seed, Stream::split, 0));
        model = fits_.fit(chosen, cohort, other_rows(patients, cohort.size()), false, {.seed = context_.seed}).model;
      }
      add_cohort_explanations(model, cohort, patients, at, procedure_.horizons,
                              std::min(procedure_.plan.resamples, most_resamples), {{"model", chosen.name}}, results_,
                              context_);
    } catch (const InputError& error) {
      context_.warn("{} is not explained: {}", chosen.name, error.what());
    }
  }

  const Study& study_;
  const Validation& validation_;
  StudyFits& fits_;
  bool is_automatic_;
  const Context& context_;
  Procedure procedure_;
  Results results_;
  std::size_t recommended_ = 0;
  double unscored_ = 0;
};

}  // namespace

std::vector<OptionGroup> study_option_groups() {
  std::vector<OptionGroup> groups = model_option_groups();
  for (OptionGroup& group : groups) std::erase(group.options, &option::horizons);
  std::erase_if(groups, [](const OptionGroup& group) { return group.options.empty(); });
  groups.insert(groups.begin() + 1, {{"Validation", Validation::options()}, {"Evaluation", option::of_evaluation()}});
  groups.push_back(cohort_option_group(Weights::allowed));
  groups.push_back({"Output", {&option::report, &option::min_count, &expected_r2_option}});
  return groups;
}

std::vector<std::string_view> study_highlights() {
  return {"flow", "cohort", "ranking|averages|metrics", "weights", "optimism", "classification", "cutoffs"};
}

Results run_study(Study study, const Reader& reader, const Context& context) {
  const bool is_automatic = study.models.empty();
  if (!is_automatic) require_used(study);
  const Cohort cohort =
      load_cohort(reader, study.data, study.settings, Need::outcomes, context, records_needed_in(study));
  const bool is_external = study.settings.has(option::external);
  const Cohort external = is_external ? load_other_cohort(reader, study.settings[option::external], study.settings,
                                                          Need::outcomes, context, records_needed_in(study))
                                      : Cohort();
  if (is_external &&
      (share_patients(cohort, external) || Provenance::of(cohort, {}, {}).overlap(external) != Overlap::other_cohort))
    refuse("--external: {} has patients of {}. Take them out of one, or use --test.", external.file, cohort.file);
  choose_validation(study, cohort, context);
  Validation validation(cohort, is_external ? &external : nullptr, study.settings, context);
  complete_study(study, validation, context);
  if (is_automatic) require_used(study);
  if (!cohort.weight.empty())
    context.note("the models are fitted with weights, and judged with every patient counting once.");

  const bool resumes = !study.file.empty();
  const Table record = resumes ? study_record(study, std::array{&cohort, &external}, context.seed) : Table();
  const std::filesystem::path unfinished =
      resumes ? std::filesystem::path(study.settings[option::out]) / ".unfinished" : "";
  FitStore store(unfinished, to_csv_text(record));
  StudyFits fits(study, cohort, columns_set_aside(study, validation), store);
  if (fits.is_costly()) validation.spare_resamples();
  Results results = StudyRun(study, validation, fits, is_automatic, context).run(record);
  if (resumes) results.spent.push_back(unfinished);
  return results;
}

}  // namespace prognosa
