#include "prognosa/evaluation/scoring.h"

#include <algorithm>
#include <numeric>

#include "prognosa/evaluation/curve_scoring.h"
#include "prognosa/evaluation/evaluation_options.h"
#include "prognosa/evaluation/samples.h"
#include "prognosa/features/encoding.h"
#include "prognosa/stats/bootstrap.h"
#include "prognosa/stats/censoring_model.h"
#include "prognosa/stats/horizon_metrics.h"

namespace prognosa {
namespace {

/// The centred columns of the `--censoring` terms at each point.
Matrix censoring_columns(const TestSet& test, const std::string& formula) {
  const Terms terms = Terms::resolve({.formula = formula}, test.cohort);
  const Frame frame = terms.read(test.cohort, test.points);
  terms.require_finite(frame, test.cohort, test.points);
  const Points complete = take(test.points, frame.complete_rows());
  if (complete.size() == 0) refuse("--censoring: no snapshot has all of '{}'. Take a term out.", formula);
  const Frame complete_frame = terms.read(test.cohort, complete);
  Encoding encoding = Encoding::learn(terms, complete_frame);
  Design design = encoding.apply(complete_frame);
  encoding.centre(design);
  return encoding.apply(frame).matrix();
}

/// What the samples of one evaluation share.
struct Shared {
  const TestSet& test;
  std::span<const Predictions> models;
  const ScoringPlan& plan;
  const Matrix* censoring;
  std::vector<Row> patient_of;  ///< Each point's patient, numbered from 0 among those tested.
  Resamples resamples;
};

class SampleScorer {
 public:
  SampleScorer(const Shared& shared, const Sample& sample)
      : shared_(shared),
        sample_(sample),
        outcomes_(take(shared.test.outcomes, sample.points)),
        patients_(take(shared.patient_of, sample.points)),
        once_(sample.points.size(), 1.0),
        risks_(sample.horizons.size()),
        scores_(sample.horizons.size()) {
    for (const std::size_t h : sample.horizons) at_horizon_.emplace_back(outcomes_, shared.test.horizons[h]);
    if (shared.censoring != nullptr && !sample.points.empty()) fit_censoring();
    if (shared.plan.calibrate) curve_.emplace(outcomes_, all_rows(outcomes_.size()));
  }

  std::vector<Scores> run(Progress& progress) {
    parallel_for(at_horizon_.size(), [&](std::size_t h) {
      score_sample(h);
      calibrate(h);
    });
    progress.step();
    parallel_for(shared_.resamples.batches(), [&](std::size_t batch) {
      score_resamples(batch);
      progress.step();
    });
    return std::move(scores_);
  }

 private:
  void fit_censoring() {
    censoring_x_ = Matrix(sample_.points.size(), shared_.censoring->cols());
    for (std::size_t i = 0; i < sample_.points.size(); ++i) {
      std::ranges::copy(shared_.censoring->row(sample_.points[i]), censoring_x_.row(i).begin());
    }
    censoring_ = CensoringModel::fit(outcomes_, censoring_x_, once_);
    if (!censoring_) refuse("--censoring: the Cox model of censoring did not converge. Use fewer terms.");
  }

  std::vector<double> gather(const std::vector<double>& values, std::size_t h) const {
    std::vector<double> gathered(sample_.points.size());
    for (std::size_t i = 0; i < gathered.size(); ++i) {
      gathered[i] = values[shared_.test.place(sample_.points[i], sample_.horizons[h])];
    }
    return gathered;
  }

  /// Patients repeat only where visits are pooled.
  std::span<const Row> clusters() const { return is_missing(sample_.at) ? patients_ : std::span<const Row>(); }

  void add_curves(std::size_t h, std::size_t m) {
    constexpr int steps = 25;
    const HorizonSample& sample = at_horizon_[h];
    ModelScores& scores = scores_[h].models[m];
    scores.calibration_curve = calibration_curve(sample, risks_[h][m]);
    const std::vector<double> weights = censoring_ ? censoring_->weights(sample) : kaplan_meier_weights(sample);
    const double last =
        std::clamp(std::ceil(40 * scores_[h].observed.risk) / 10, 0.2, 0.9);  // past it, few are flagged
    for (int step = 1; step <= steps && !sample.deaths.empty(); ++step)
      scores.decisions.emplace_back(last * step / steps, classify(sample, risks_[h][m], weights, last * step / steps));
  }

  void calibrate(std::size_t h) {
    const HorizonSample& sample = at_horizon_[h];
    if (!curve_ || sample.size() == 0) return;
    scores_[h].observed = observed_risk(*curve_, outcomes_, all_rows(sample.size()), sample.horizon, clusters());
    for (std::size_t m = 0; m < shared_.models.size(); ++m) {
      const Predictions& model = shared_.models[m];
      const PreparedRisks& risks = risks_[h][m];
      if (model.is_score) continue;
      scores_[h].models[m].mean_risk =
          std::reduce(risks.risk.begin(), risks.risk.end()) / static_cast<double>(sample.size());
      if (!sample.has_living()) continue;
      if (shared_.plan.for_report) add_curves(h, m);
      scores_[h].models[m].calibration =
          model.expected.empty() ? kaplan_meier_calibration(sample, risks, clusters())
                                 : poisson_calibration(sample, risks, gather(model.expected, h), clusters());
    }
  }

  void score_sample(std::size_t h) {
    const HorizonSample& sample = at_horizon_[h];
    const ScoringPlan& plan = shared_.plan;
    for (const Predictions& model : shared_.models) {
      risks_[h].emplace_back(sample, gather(model.risk, h), model.is_score, plan.metrics, plan.calibrate);
    }
    std::vector<double> weights = censoring_ ? censoring_->weights(sample) : std::vector<double>();
    const std::vector<double> values = horizon_metrics(sample, risks_[h], plan.metrics, {1, once_, weights});
    if (!censoring_ && (plan.roc || !plan.thresholds.empty())) weights = kaplan_meier_weights(sample);

    scores_[h] = {sample_.group, sample_.at, sample.horizon, sample.size(), sample.deaths.size(), {}};
    auto value = values.begin();
    for (std::size_t m = 0; m < shared_.models.size(); ++m) {
      ModelScores& model = scores_[h].models.emplace_back();
      for (std::size_t k = 0; k < plan.metrics.size(); ++k) {
        model.metrics.push_back({*value++, std::vector(plan.resamples, missing)});
      }
      if (plan.roc && plan.calibrate) model.roc = roc_curve(sample, risks_[h][m], weights);
      for (const double threshold : plan.thresholds) {
        model.classifications.push_back(classify(sample, risks_[h][m], weights, threshold));
      }
    }
  }

  /// By horizon, the counts over the chance of being uncensored, with the censoring model refitted in each resample.
  std::vector<std::vector<double>> refit_censoring(std::span<const double> counts) const {
    std::vector<std::vector<double>> uncensored(at_horizon_.size(), std::vector(counts.size(), missing));
    std::vector<double> lane_counts(once_.size());
    for (std::size_t lane = 0; lane < resample_lanes; ++lane) {
      for (std::size_t i = 0; i < lane_counts.size(); ++i) lane_counts[i] = counts[i * resample_lanes + lane];
      const auto refit = CensoringModel::fit(outcomes_, censoring_x_, lane_counts, censoring_->coefficients());
      for (std::size_t h = 0; refit && h < at_horizon_.size(); ++h) {
        const std::vector<double> weights = refit->weights(at_horizon_[h]);
        for (std::size_t i = 0; i < weights.size(); ++i)
          uncensored[h][i * resample_lanes + lane] = lane_counts[i] * weights[i];
      }
    }
    return uncensored;
  }

  void score_resamples(std::size_t batch) {
    const std::vector<double> counts = shared_.resamples.counts(batch, patients_);
    const auto uncensored = censoring_ ? refit_censoring(counts) : std::vector<std::vector<double>>(at_horizon_.size());
    const std::size_t first = batch * resample_lanes;
    const std::size_t used = std::min(resample_lanes, shared_.plan.resamples - first);
    for (std::size_t h = 0; h < at_horizon_.size(); ++h) {
      const std::vector<double> values =
          horizon_metrics(at_horizon_[h], risks_[h], shared_.plan.metrics, {resample_lanes, counts, uncensored[h]});
      const double* lanes = values.data();
      for (ModelScores& model : scores_[h].models) {
        for (Estimate& estimate : model.metrics) {
          std::copy_n(std::exchange(lanes, lanes + resample_lanes), used, &estimate.replicates[first]);
        }
      }
    }
  }

  const Shared& shared_;
  const Sample& sample_;
  Outcomes outcomes_;
  std::vector<Row> patients_;
  std::vector<double> once_;
  Matrix censoring_x_;
  std::optional<CensoringModel> censoring_;
  std::optional<KaplanMeier> curve_;
  std::vector<HorizonSample> at_horizon_;
  std::vector<std::vector<PreparedRisks>> risks_;  ///< By horizon, then model.
  std::vector<Scores> scores_;
};

std::vector<Row> number_patients(const Points& points) {
  std::vector<Row> numbers(points.size());
  for (std::size_t i = 1; i < numbers.size(); ++i) {
    numbers[i] = numbers[i - 1] + (points.patient[i] == points.patient[i - 1] ? 0 : 1);
  }
  return numbers;
}

}  // namespace

ScoringPlan ScoringPlan::from(const Settings& settings, const Context& context) {
  if (settings[option::bootstrap] > 0 && settings[option::bootstrap] < 39) {
    context.warn("with under 39 resamples, intervals are narrower than 95%. Give --bootstrap 200 or more.");
  }
  return {.metrics = settings[option::metrics],
          .resamples = static_cast<std::size_t>(settings[option::bootstrap]),
          .thresholds = settings.given(option::thresholds).value_or(std::vector<double>()),
          .censoring = settings.given(option::censoring),
          .by = settings.given(option::by),
          .roc = settings[option::roc],
          .for_report = settings.has(option::report)};
}

std::vector<Scores> score(const TestSet& test, std::span<const Predictions> models, const ScoringPlan& plan,
                          const Context& context) {
  const auto is_not_a_risk = [](double threshold) { return threshold < 0 || threshold > 1; };
  if (std::ranges::any_of(plan.thresholds, is_not_a_risk) && std::ranges::none_of(models, &Predictions::is_score)) {
    refuse("--thresholds are risks, from 0 to 1. Write 10% as 0.1.");
  }
  if (!test.cohort.entry.empty()) context.note("a patient who enters late is judged only at the times after entry.");
  const Matrix censoring = plan.censoring ? censoring_columns(test, *plan.censoring) : Matrix();
  const Shared shared{test,
                      models,
                      plan,
                      plan.censoring ? &censoring : nullptr,
                      number_patients(test.points),
                      Resamples(test.points.distinct_patients(), plan.resamples, context.seed)};
  const bool with_curves =
      std::ranges::any_of(plan.metrics, is_curve_metric) && std::ranges::any_of(models, &Predictions::has_curves);
  if (!with_curves && std::ranges::all_of(plan.metrics, is_curve_metric))
    refuse("--metrics: c_antolini and ibs need a model that gives whole curves. Add one at a horizon, such as auc.");
  const std::vector<Sample> samples = make_samples(test, models, plan.by, shared.censoring, with_curves, context);

  const auto ends_early = [&](const Sample& sample) {
    return sample.is_of_curves() && end_of_ibs(test, sample, models) < infinity;
  };
  if (std::ranges::count(plan.metrics, Metric::ibs) > 0 && std::ranges::any_of(samples, ends_early))
    context.note("follow-up goes well past the end of a model's curves, so every ibs stops at that end.");

  Progress progress(context, "Evaluating",
                    static_cast<std::size_t>(std::ranges::count(samples, false, &Sample::is_of_curves)) *
                        (1 + shared.resamples.batches()));
  std::vector<std::vector<Scores>> by_sample(samples.size());
  parallel_for(samples.size(), [&](std::size_t s) {
    by_sample[s] = samples[s].is_of_curves()
                       ? std::vector{score_curves(test, samples[s], models, plan, shared.resamples, shared.patient_of)}
                       : SampleScorer(shared, samples[s]).run(progress);
  });
  std::vector<Scores> scores;
  for (std::vector<Scores>& some : by_sample) std::ranges::move(some, std::back_inserter(scores));
  return scores;
}

}  // namespace prognosa
