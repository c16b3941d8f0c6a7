#include "prognosa/evaluation/refitting.h"

#include <algorithm>

#include "prognosa/cohort/problems.h"
#include "prognosa/cohort/resampling.h"

namespace prognosa {
namespace {

/// Calls `visit(estimate, other)` for each estimate of `scores`, and the same one of `others` if they have it.
/// A resample may lack a subgroup, but keeps the order.
template <class Visit>
void for_each_pair(std::vector<Scores>& scores, const std::vector<Scores>& others, Visit visit) {
  auto other = others.begin();
  for (Scores& own : scores) {
    if (other == others.end() || other->group != own.group) continue;
    for (std::size_t m = 0; m < own.models.size(); ++m) {
      for (std::size_t k = 0; k < own.models[m].metrics.size(); ++k)
        visit(own.models[m].metrics[k], other->models[m].metrics[k].value);
    }
    ++other;
  }
}

template <class Visit>
void for_each_estimate(std::vector<Scores>& scores, Visit visit) {
  for_each_pair(scores, scores, [&](Estimate& estimate, double) { visit(estimate); });
}

/// Puts the values of every run into each estimate's replicates, missing where a run has none.
void gather_runs(std::vector<Scores>& scores, const std::vector<std::vector<Scores>>& runs) {
  for_each_estimate(scores, [&](Estimate& estimate) { estimate.replicates.assign(runs.size(), missing); });
  for (std::size_t r = 0; r < runs.size(); ++r) {
    for_each_pair(scores, runs[r], [&](Estimate& estimate, double value) { estimate.replicates[r] = value; });
  }
}

double mean_of_known(std::span<const double> values) {
  double sum = 0;
  double count = 0;
  for (const double value : values) {
    sum += is_missing(value) ? 0 : value;
    count += is_missing(value) ? 0 : 1;
  }
  return sum / count;
}

/// Just the metrics, with no intervals.
ScoringPlan bare(ScoringPlan plan) {
  plan.resamples = 0;
  plan.calibrate = false;
  plan.thresholds.clear();
  return plan;
}

std::vector<std::int32_t> folds_from_column(const Cohort& cohort, const std::string& name) {
  const Column factor = as_factor(cohort.covariate(name, "fold-column"));
  for (Row patient = 0; patient < cohort.size(); ++patient) {
    if (!factor.missing_at(patient) || !cohort.has_outcome(patient)) continue;
    refuse("{}: the patient has no fold. Give every patient one.",
           describe_place(cohort.file, cohort.lines[patient], name));
  }
  const std::vector<std::size_t> counts = level_counts(factor);
  if (std::ssize(counts) - std::ranges::count(counts, 0) < 2)
    refuse("--fold-column: {} has one value, and folds need two or more.", name);
  return factor.codes;
}

/// `points` are the places of a fold's own among all `count`.
void add_curves(const Curves& of_fold, std::span<const Row> points, std::size_t count, Curves& pooled) {
  if (of_fold.forecasts.empty()) return;
  pooled.part.resize(count);
  pooled.row.resize(count);
  for (Row i = 0; i < points.size(); ++i) {
    pooled.part[points[i]] = static_cast<Row>(pooled.forecasts.size());
    pooled.row[points[i]] = i;
  }
  pooled.forecasts.push_back(of_fold.forecasts.front());
}

std::vector<Predictions> predict_out_of_fold(const TestSet& test, const Procedure& procedure,
                                             std::span<const std::int32_t> fold, const ScoringPlan& plan,
                                             const Context& context) {
  const std::size_t folds = static_cast<std::size_t>(std::ranges::max(fold)) + 1;
  const std::size_t models = procedure.learners.size();
  const Context quiet{.seed = context.seed};
  std::vector<std::vector<Row>> points(folds);
  for (Row point = 0; point < test.points.size(); ++point) points[fold[test.points.patient[point]]].push_back(point);
  std::vector<std::vector<Predictions>> parts(folds);
  parallel_for(folds, [&](std::size_t f) {
    if (points[f].empty()) return;
    const std::vector<Row> training =
        rows_where(fold.size(), [&](Row patient) { return std::cmp_not_equal(fold[patient], f); });
    const TestSet held_out(test, points[f]);
    for (const Learner& learner : procedure.learners) {
      try {
        parts[f].push_back(predictions_of(learner.fit(test.cohort, training, quiet), learner.name, held_out,
                                          {Purpose::validating, plan.calibrate}, quiet));
      } catch (const InputError& error) {
        throw LearnerError(learner.name, fmt::format("without fold {}: {}", f + 1, error.what()));
      }
    }
  });

  const std::size_t horizons = test.horizons.size();
  std::vector<Predictions> pooled(models);
  for (std::size_t m = 0; m < models; ++m) {
    pooled[m].model = procedure.learners[m].name;
    for (std::size_t f = 0; f < folds; ++f) {
      for (const auto values : {&Predictions::risk, &Predictions::expected}) {
        if (points[f].empty() || (parts[f][m].*values).empty()) continue;
        (pooled[m].*values).resize(test.points.size() * horizons);
        for (std::size_t i = 0; i < points[f].size(); ++i) {
          std::copy_n(&(parts[f][m].*values)[i * horizons], horizons,
                      &(pooled[m].*values)[test.place(points[f][i], 0)]);
        }
        pooled[m].is_score = parts[f][m].is_score;
      }
      if (!points[f].empty()) add_curves(parts[f][m].curves, points[f], test.points.size(), pooled[m].curves);
    }
    const auto has_curve = [&](Row point) { return pooled[m].has_curves() && pooled[m].curves.exists_at(point); };
    if (std::ranges::all_of(pooled[m].risk, is_missing) && rows_where(test.points.size(), has_curve).empty()) {
      throw LearnerError(
          pooled[m].model,
          "it has no risk for any held-out patient. The column of the folds cannot be a term or stratum too, and "
          "--horizons must be within follow-up.");
    }
  }
  return pooled;
}

std::vector<Scores> cross_validate_once(const TestSet& test, const Procedure& procedure, const FoldPlan& folds,
                                        const ScoringPlan& plan, std::size_t draw, const Context& context) {
  const Cohort& cohort = test.cohort;
  const std::vector<std::int32_t> fold = folds.column ? folds_from_column(cohort, *folds.column)
                                                      : draw_folds(cohort, all_rows(cohort.size()), folds.folds,
                                                                   Random(context.seed, Stream::folds, draw));
  return score(test, predict_out_of_fold(test, procedure, fold, plan, context), plan, context);
}

/// The scores that `work` gives each resample of the cohort: none where it is refused.
template <class Work>
std::vector<std::vector<Scores>> on_resamples(const Cohort& cohort, std::size_t count, const std::string& label,
                                              const Context& context, Work work) {
  std::vector<std::vector<Scores>> runs(count);
  for_each_resample(cohort, count, label, context, [&](const Cohort& resample, std::size_t b, const Context& quiet) {
    runs[b] = work(resample, b, quiet);
  });
  return runs;
}

void average_classifications(std::vector<Scores>& scores, const std::vector<std::vector<Scores>>& repeats) {
  for (std::size_t s = 0; s < scores.size(); ++s) {
    for (std::size_t m = 0; m < scores[s].models.size(); ++m) {
      for (std::size_t t = 0; t < scores[s].models[m].classifications.size(); ++t) {
        for (const auto field : {&Classification::sensitivity, &Classification::specificity, &Classification::ppv,
                                 &Classification::npv, &Classification::net_benefit, &Classification::flagged}) {
          std::vector<double> values;
          for (const std::vector<Scores>& repeat : repeats)
            values.push_back(repeat[s].models[m].classifications[t].*field);
          scores[s].models[m].classifications[t].*field = mean_of_known(values);
        }
      }
    }
  }
}

}  // namespace

std::vector<Scores> cross_validate(const Cohort& cohort, const Procedure& procedure, const FoldPlan& folds,
                                   const Context& context) {
  const auto test_of = [&](const Cohort& judged) {
    return TestSet(judged, all_rows(judged.size()), procedure.times, procedure.horizons);
  };
  const TestSet test = test_of(cohort);
  std::vector<std::vector<Scores>> repeats(folds.repeats);
  Progress progress(context, "Cross-validating", folds.repeats);
  parallel_in_order(folds.repeats, {.seed = context.seed, .say = context.say}, [&](std::size_t r, const Context& own) {
    ScoringPlan plan = procedure.plan;
    if (r > 0 || folds.refits_resamples) plan.resamples = 0;
    plan.calibrate = r == 0;
    repeats[r] = cross_validate_once(test, procedure, folds, plan, r, r == 0 ? own : Context{.seed = context.seed});
    progress.step();
  });
  std::vector<Scores> scores = repeats.front();
  average_classifications(scores, repeats);
  std::vector<Scores> means = scores;
  gather_runs(means, repeats);
  for_each_estimate(means, [](Estimate& estimate) { estimate.value = mean_of_known(estimate.replicates); });
  for_each_pair(scores, means, [](Estimate& estimate, double mean) { estimate.value = mean; });

  const auto validate_afresh = [&](const Cohort& resample, std::size_t b, const Context& quiet) {
    return cross_validate_once(test_of(resample), procedure, folds, bare(procedure.plan), folds.repeats + b, quiet);
  };
  if (folds.refits_resamples)
    gather_runs(scores,
                on_resamples(cohort, procedure.plan.resamples, "Cross-validating resamples", context, validate_afresh));
  for_each_estimate(scores, [](Estimate& estimate) {
    estimate.shift_replicates(estimate.value - mean_of_known(estimate.replicates));
  });
  return scores;
}

std::vector<Scores> correct_optimism(const Cohort& cohort, const Procedure& procedure, std::vector<Scores> apparent,
                                     std::size_t resamples, const Context& context) {
  const TestSet original(cohort, all_rows(cohort.size()), procedure.times, procedure.horizons);
  const auto optimism_of = [&](const Cohort& resample, std::size_t, const Context& quiet) {
    const std::vector<Row> everybody = all_rows(resample.size());
    const TestSet own(resample, everybody, procedure.times, procedure.horizons);
    std::vector<Predictions> on_own;
    std::vector<Predictions> on_original;
    for (const Learner& learner : procedure.learners) {
      const auto model = learner.fit(resample, everybody, quiet);
      on_own.push_back(predictions_of(model, learner.name, own, {Purpose::validating, false}, quiet));
      on_original.push_back(predictions_of(model, learner.name, original, {Purpose::validating, false}, quiet));
    }
    std::vector<Scores> optimism = score(original, on_original, bare(procedure.plan), quiet);
    gather_runs(optimism, {score(own, on_own, bare(procedure.plan), quiet)});
    for_each_estimate(optimism, [](Estimate& estimate) { estimate = {estimate.replicates.front() - estimate.value}; });
    return optimism;
  };
  std::vector<Scores> optimism = apparent;
  gather_runs(optimism, on_resamples(cohort, resamples, "Estimating optimism", context, optimism_of));
  for_each_estimate(optimism, [](Estimate& estimate) { estimate.value = mean_of_known(estimate.replicates); });
  for_each_pair(apparent, optimism, [](Estimate& estimate, double mean) {
    estimate.apparent = estimate.value;
    estimate.value -= mean;
    estimate.shift_replicates(-mean);
  });
  return apparent;
}

void set_apparent(std::vector<Scores>& scores, const std::vector<Scores>& apparent) {
  for_each_pair(scores, apparent, [](Estimate& estimate, double value) { estimate.apparent = value; });
}

}  // namespace prognosa
