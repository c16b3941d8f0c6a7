#include "prognosa/evaluation/tuner.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "prognosa/base/text.h"
#include "prognosa/base/version.h"
#include "prognosa/cohort/resampling.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/scoring.h"
#include "prognosa/evaluation/trial_log.h"
#include "prognosa/models/worker_fits.h"
#include "prognosa/numeric/sort.h"
#include "prognosa/stats/bayesian_search.h"

namespace prognosa {
namespace {

constexpr std::size_t folds = 5;

/// After these folds, a trial stops if it is in the worse half so far (Golovin et al. 2017).
constexpr std::size_t first_folds = 2;
constexpr std::size_t trials_before_stopping = 4;

double mean_of_first(std::size_t count, const Trial& trial) {
  return std::reduce(trial.scores.begin(), trial.scores.begin() + static_cast<std::ptrdiff_t>(count)) /
         static_cast<double>(count);
}

bool is_complete(const Trial& trial) {
  return trial.scores.size() == folds && !is_missing(mean_of_first(folds, trial));
}

/// Each trial's mean over all the folds. One that stopped early gets the usual gap between the first folds and all.
std::vector<Probe> probes_of(std::span<const Trial> trials) {
  double gap = 0;
  for (const Trial& trial : trials)
    gap += is_complete(trial) ? mean_of_first(folds, trial) - mean_of_first(first_folds, trial) : 0;
  gap /= static_cast<double>(std::ranges::count_if(trials, is_complete));
  std::vector<Probe> probes;
  for (const Trial& trial : trials)
    probes.push_back(
        {trial.point, mean_of_first(trial.scores.size(), trial) + (trial.scores.size() < folds ? gap : 0)});
  return probes;
}

bool deserves_more(const Trial& trial, std::span<const Trial> earlier) {
  std::vector<double> starts;
  for (const Trial& other : earlier) starts.push_back(mean_of_first(first_folds, other));
  std::erase_if(starts, is_missing);
  sort_values(starts);
  return mean_of_first(first_folds, trial) >=
         (starts.size() < trials_before_stopping ? -infinity : quantile(starts, 0.5));
}

class Tuner {
 public:
  Tuner(const Family& family, const Training& training, const Context& context)
      : family_(family),
        training_(training),
        context_(context),
        ranges_(family.tuning.open_ranges(training.settings)),
        metric_(parse_metrics(training.settings.given(option::tune_metric).value_or(std::string(family.tuning.metric)))
                    .front()),
        sign_(metric_ == Metric::brier || metric_ == Metric::ibs ? -1 : 1),
        fold_(draw_folds(training.cohort, training.patients, folds, Random(context.seed, Stream::tuning_folds, 0))) {}

  Fit run() const {
    const std::vector<Trial> trials = search();
    const std::vector<Probe> probes = probes_of(trials);
    const Row best = std::ranges::max(rows_where(trials.size(), [&](Row t) { return is_complete(trials[t]); }), {},
                                      [&](Row t) { return probes[t].score; });
    const Settings chosen = settings_at(trials[best].point);
    std::vector<std::string> typed;
    for (const auto& [name, text] : chosen.values()) typed.push_back(fmt::format("--{} {}", name, text));
    context_.note("trial {} of {} had the best {}: {}.", best + 1, trials.size(), name_of(metric_), join(typed, " "));
    Fit fit = fit_with(chosen, training_.patients, training_.with_results, context_);
    fit.chosen = chosen;
    for (std::size_t t = 0; t < trials.size() && training_.with_results; ++t) {
      Cells cells{{"metric", name_of(metric_)},
                  {"score", sign_ * probes[t].score},
                  {"folds", trials[t].scores.size()},
                  {"chosen", t == best ? "yes" : "no"}};
      for (std::size_t r = 0; r < ranges_.size(); ++r)
        cells.emplace_back(ranges_[r].option->name, ranges_[r].value_at(trials[t].point[r]));
      fit.results.table("trials").add_row({{"trial", t + 1}}, cells);
    }
    return fit;
  }

 private:
  Settings settings_at(std::span<const double> point) const {
    Settings settings;
    for (std::size_t r = 0; r < ranges_.size(); ++r)
      settings.set(ranges_[r].option->name, fmt::to_string(ranges_[r].value_at(point[r])));
    return settings;
  }

  Fit fit_with(const Settings& tried, std::span<const Row> patients, bool with_results, const Context& context) const {
    return fit_anywhere(family_,
                        {training_.cohort, patients, tried.over(training_.settings), training_.set_aside,
                         training_.shares_terms, with_results},
                        context);
  }

  /// The metric in the fold, averaged over times and horizons.
  double score_fold(std::span<const double> point, std::size_t f) const {
    std::vector<Row> held_out;
    std::vector<Row> others;
    for (const Row patient : training_.patients)
      (std::cmp_equal(fold_[patient], f) ? held_out : others).push_back(patient);
    const Context quiet{.seed = context_.seed};
    const auto model = fit_with(family_.tuning.in_trials.over(settings_at(point)), others, false, quiet).model;
    const ModelTraits traits = model->traits();
    if (is_curve_metric(metric_) != (traits.output == Output::curves))
      refuse("--tune-metric: {} is tuned by {}.", family_.name,
             is_curve_metric(metric_) ? "auc or brier" : "c_antolini or ibs");
    TestSet test(training_.cohort, held_out, traits.fitted_at, traits.horizons);
    const Predictions predictions = predictions_of(model, "", test, {Purpose::validating, false}, quiet);
    if (!traits.outcome.empty()) test.horizons = {1};  // the day on which `outcomes_of` puts it
    double sum = 0;
    double snapshots = 0;
    for (const Scores& scores :
         score(test, std::span(&predictions, 1), {.metrics = {metric_}, .calibrate = false}, quiet)) {
      const double value = scores.models.front().metrics.front().value;
      sum += is_missing(value) ? 0 : value * static_cast<double>(scores.snapshots);
      snapshots += is_missing(value) ? 0 : static_cast<double>(scores.snapshots);
    }
    if (snapshots == 0)
      refuse("--tune: a fifth of the patients is too few to have a {}. Take --tune out.", name_of(metric_));
    return sign_ * sum / snapshots;
  }

  /// What stops the first trial would stop any, so it is refused. A later one just fails.
  void add_folds(Trial& trial, std::size_t until, bool is_first) const {
    const std::size_t done = trial.scores.size();
    trial.scores.resize(until, missing);
    parallel_for(until - done, [&](std::size_t k) {
      try {
        trial.scores[done + k] = score_fold(trial.point, done + k);
      } catch (const InputError&) {
        if (is_first) throw;
      }
    });
  }

  /// Scores depend on every value in the cohort, so the first few tell this search from any other.
  std::string identity(const Trial& first) const {
    Settings::Values options = training_.settings.only(family_.options).values();
    for (const OptionInfo* option : OptionList{&option::tune, &option::trials_folder})
      options.erase(std::string(option->name));
    return fmt::format("{} {} {} {} {} {}", version, family_.name, options, context_.seed,
                       training_.cohort.digest(training_.patients), first.scores);
  }

  std::vector<Trial> search() const {
    const auto wanted = static_cast<std::size_t>(training_.settings[option::tune]);
    const auto snap = [&](std::vector<double>& point) {
      for (std::size_t r = 0; r < point.size(); ++r) point[r] = ranges_[r].place_of(ranges_[r].value_at(point[r]));
    };
    Trial first;
    for (const TuningRange& range : ranges_) first.point.push_back(range.place_of(range.first));
    add_folds(first, first_folds, true);
    TrialLog log(training_.settings.given(option::trials_folder), identity(first));
    const auto is_sound = [&](const Trial& trial) {
      return trial.point.size() == ranges_.size() &&
             (trial.scores.size() == first_folds || trial.scores.size() == folds);
    };
    if (log.trials().empty()) {
      add_folds(first, folds, true);
      log.add(first);
    } else if (std::ranges::all_of(log.trials(), is_sound) && is_complete(log.trials().front())) {
      context_.note("the search goes on from the {} in {}.", count_of(log.trials().size(), "trial"),
                    training_.settings[option::trials_folder]);
    } else {
      refuse("a log of trials in {} is damaged. Delete the folder.", training_.settings[option::trials_folder]);
    }
    while (log.trials().size() < wanted) {
      context_.show_progress("Tuning", log.trials().size(), wanted);
      Trial trial{
          propose_point(probes_of(log.trials()), snap, Random(context_.seed, Stream::tuning, log.trials().size()))};
      add_folds(trial, first_folds, false);
      if (deserves_more(trial, log.trials())) add_folds(trial, folds, false);
      log.add(std::move(trial));
    }
    return {log.trials().begin(), log.trials().begin() + static_cast<std::ptrdiff_t>(wanted)};
  }

  const Family& family_;
  const Training& training_;
  const Context& context_;
  std::vector<TuningRange> ranges_;
  Metric metric_;
  double sign_;
  std::vector<std::int32_t> fold_;
};

}  // namespace

Fit fit_tuned(const Family& family, const Training& training, const Context& context) {
  if (training.settings.has(option::tune)) return Tuner(family, training, context).run();
  for (const OptionInfo* option : option::of_tuning()) {
    if (training.settings.has(*option)) refuse("--{} is for --tune. Add that, or take it out.", option->name);
  }
  return fit_anywhere(family, training, context);
}

}  // namespace prognosa
