#include "prognosa/tasks/study_fits.h"

#include <fmt/ranges.h>

#include <algorithm>

#include "prognosa/evaluation/tuner.h"
#include "prognosa/models/ensemble/ensemble_family.h"
#include "prognosa/models/ensemble/ensemble_model.h"
#include "prognosa/tasks/shared_options.h"

namespace prognosa {
namespace {

bool is_ensemble(const StudyFits::Entry& entry) { return entry.family->name == EnsembleModel::family_name; }

void keep_times(const Times& times, Settings& settings) {
  if (settings.has(option::at)) return;
  settings.set(option::at.name,
               times.kind == Times::Kind::grid ? fmt::to_string(fmt::join(times.grid, ",")) : times.text());
}

}  // namespace

StudyFits::StudyFits(const Study& study, const Cohort& cohort, std::vector<std::string> set_aside, FitStore& store)
    : cohort_(cohort), set_aside_(std::move(set_aside)), store_(store) {
  for (const StudyModel& model : study.models) {
    OptionList inherited = model.family->options;
    if (model.family->static_in_comparisons) std::erase(inherited, &option::at);
    const Settings settings = model.settings.over(study.settings.over(model.defaults).only(inherited));
    entries.push_back(
        {model.name, model.family, with_trials_folder(settings, study.settings), !model.settings.has(option::terms)});
    names_.push_back(model.name);
  }
}

bool StudyFits::is_costly() const {
  return std::ranges::any_of(
      entries, [](const Entry& entry) { return is_ensemble(entry) || !entry.family->tuning.ranges.empty(); });
}

std::vector<const StudyFits::Entry*> StudyFits::stacked_by(const Entry& ensemble) const {
  const std::vector<std::string> wanted = ensemble.settings.given(option::stack).value_or(names_);
  std::vector<const Entry*> stacked;
  if (!is_ensemble(ensemble) || !ensemble.shares_terms ||
      !std::ranges::all_of(wanted, [&](const std::string& name) { return fits_any(names_, name); }))
    return stacked;
  for (const Entry& entry : entries) {
    if (!is_ensemble(entry) && fits_any(wanted, entry.name)) stacked.push_back(&entry);
  }
  return stacked;
}

std::string StudyFits::key_of(const Entry& entry, std::span<const Row> patients) const {
  std::vector<std::string> members;
  for (const Entry* member : stacked_by(entry)) members.push_back(member->name);
  return fmt::format("{} {} {} {}", entry.name, members, patients.size(), cohort_.digest(patients));
}

Fit StudyFits::fit(const Entry& entry, const Cohort& cohort, std::span<const Row> patients, bool with_results,
                   const Context& context) const {
  const auto make = [&] {
    const Training training{cohort, patients, entry.settings, set_aside_, entry.shares_terms, with_results};
    std::vector<Ingredient> ingredients;
    for (const Entry* member : stacked_by(entry)) {
      ingredients.push_back({member->name, [&, member](std::span<const Row> some, const Context& own) {
                               return model_of(*member, cohort, some, own);
                             }});
    }
    return ingredients.empty() ? fit_tuned(*entry.family, training, context)
                               : fit_ensemble(ingredients, training, context);
  };
  return &cohort == &cohort_ && (with_results || is_costly()) ? store_.fit(key_of(entry, patients), make, context)
                                                              : make();
}

std::shared_ptr<const Model> StudyFits::model_of(const Entry& entry, const Cohort& cohort,
                                                 std::span<const Row> patients, const Context& context) const {
  const auto known = &cohort == &cohort_ && is_costly() ? store_.find(key_of(entry, patients)) : nullptr;
  return known ? known : fit(entry, cohort, patients, false, context).model;
}

std::vector<Learner> StudyFits::learners() const {
  std::vector<Learner> all;
  for (const Entry& entry : entries) {
    all.push_back({entry.name, [&](const Cohort& cohort, std::span<const Row> patients, const Context& context) {
                     return model_of(entry, cohort, patients, context);
                   }});
  }
  return all;
}

std::vector<std::string> StudyFits::try_each(const Context& context,
                                             const std::function<void(std::size_t, const Context&)>& work) const {
  std::vector<std::string> refusals(entries.size());
  parallel_in_order(entries.size(), context, [&](std::size_t m, const Context& own) {
    Context named = own;
    named.say = [&](Tone tone, const std::string& message) { own.say(tone, entries[m].name + ": " + message); };
    try {
      work(m, named);
    } catch (const InputError& error) {
      refusals[m] = error.what();
    }
  });
  return refusals;
}

void StudyFits::drop(std::span<const std::string> refusals, const Context& context) {
  std::vector<Entry> kept;
  for (std::size_t m = 0; m < entries.size(); ++m) {
    if (refusals[m].empty()) kept.push_back(entries[m]);
  }
  const bool has_own =
      std::ranges::any_of(kept, [&](const Entry& entry) { return entry.reported.model || stacked_by(entry).empty(); });
  for (std::size_t m = 0; m < entries.size(); ++m) {
    if (refusals[m].empty()) continue;
    if (!has_own) refuse("{}: {}", entries[m].name, refusals[m]);
    context.warn("{} is left out: {}", entries[m].name, refusals[m]);
    failures.add_row({{"model", entries[m].name}, {"reason", refusals[m]}});
  }
  entries = std::move(kept);
}

void StudyFits::report(Entry& entry, std::span<const Row> patients, const Context& context) const {
  entry.reported = fit(entry, cohort_, patients, true, context);
  entry.members = stacked_by(entry).size();
}

bool StudyFits::restack(std::span<const Row> patients, const Context& context) {
  const auto has_lost = [&](const Entry& entry) { return stacked_by(entry).size() != entry.members; };
  if (std::ranges::none_of(entries, has_lost)) return false;
  drop(try_each(context,
                [&](std::size_t m, const Context& own) {
                  if (!has_lost(entries[m])) return;
                  if (stacked_by(entries[m]).empty()) refuse("every model that it stacks is left out.");
                  report(entries[m], patients, own);
                }),
       context);
  return true;
}

void StudyFits::fit_reported(std::span<const Row> patients, const Context& context) {
  for (const bool of_ensembles : {false, true}) {
    for (Entry& entry : entries) {
      std::vector<Times> of_members;
      for (const Entry* member : of_ensembles ? stacked_by(entry) : std::vector<const Entry*>())
        of_members.push_back(member->reported.model->traits().fitted_at);
      if (!of_members.empty()) keep_times(Times::covering(of_members), entry.settings);
    }
    Progress progress(context, "Fitting", entries.size());
    drop(try_each(context,
                  [&](std::size_t m, const Context& own) {
                    if (is_ensemble(entries[m]) == of_ensembles) report(entries[m], patients, own);
                    progress.step();
                  }),
         context);
    for (Entry& entry : entries) {
      if (entry.reported.model) keep_times(entry.reported.model->traits().fitted_at, entry.settings);
    }
  }
}

}  // namespace prognosa
