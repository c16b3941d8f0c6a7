#include "prognosa/models/network/network_family.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "prognosa/cohort/resampling.h"
#include "prognosa/models/network/network_calibration.h"
#include "prognosa/models/network/network_options.h"
#include "prognosa/models/network/training_loop.h"
#include "prognosa/models/training_set.h"

namespace prognosa {
namespace {

namespace own = option::network;

constexpr std::size_t folds = 5;
constexpr std::size_t fewest_deaths = 10;

std::size_t count(const Settings& settings, const Option<std::int64_t>& option) {
  return static_cast<std::size_t>(settings[option]);
}

/// The given settings, with the defaults that depend on others.
Settings completed(const Settings& given) {
  if (given.has(own::layers) && (given.has(own::depth) || given.has(own::width)))
    refuse("give --layers, or else --depth and --width.");
  Settings settings = given.over({{"patience", "10"}, {"missing", "indicator"}});
  settings = settings.over({{"members", settings[option::patience] == 0 ? "1" : "4"}});
  if (settings[option::missing_values] != MissingValues::impute) return settings;
  return settings.over({{"imputations", fmt::to_string(std::max<std::int64_t>(2, settings[own::members]))}});
}

NetworkPlan plan_of(const Settings& settings) {
  NetworkPlan plan{
      .widths =
          settings.given(own::layers).value_or(std::vector(count(settings, own::depth), count(settings, own::width))),
      .dropout = settings[own::dropout],
      .weight_decay = settings[own::weight_decay],
      .batch_size = count(settings, own::batch_size),
      .epochs = count(settings, own::epochs),
      .patience = count(settings, option::patience)};
  // Adam moves every weight about as far, so a wider layer's sums move further.
  plan.learning_rate =
      settings.given(option::learning_rate)
          .value_or(std::clamp(0.32 / static_cast<double>(std::ranges::max(plan.widths)), 0.001, 0.01));
  return plan;
}

/// To a standard deviation of 1, but never so far that a rare value passes 10. A constant gets 0.
class Spread {
 public:
  void add(double centred) {
    squares_ += centred * centred;
    least_ = std::min(least_, centred);
    greatest_ = std::max(greatest_, centred);
  }

  double scale(std::size_t rows) const {
    return least_ == greatest_
               ? 0
               : 1 / std::max({std::sqrt(squares_ / static_cast<double>(rows)), greatest_ / 10, -least_ / 10});
  }

 private:
  double squares_ = 0;
  double least_ = infinity;
  double greatest_ = -infinity;
};

void learn_scales(const Matrix& columns, std::span<const double> at, NetworkModel& model) {
  std::vector<Spread> spreads(columns.cols() + (model.traits().updates() ? 1 : 0));
  model.usual_at = std::reduce(at.begin(), at.end()) / static_cast<double>(at.size());
  for (std::size_t row = 0; row < columns.rows(); ++row) {
    for (std::size_t j = 0; j < columns.cols(); ++j) spreads[j].add(columns(row, j));
    if (spreads.size() > columns.cols()) spreads.back().add(at[row] - model.usual_at);
  }
  for (const Spread& spread : spreads) model.scales.push_back(spread.scale(columns.rows()));
}

/// One matrix for each imputation that a member will use.
std::vector<Matrix> training_inputs(const TrainingSet& set, std::size_t members, NetworkModel& model) {
  std::vector<Matrix> inputs;
  for (const Design& design : std::span(set.designs).first(std::min(members, set.designs.size()))) {
    const Matrix columns = design.matrix();
    if (inputs.empty()) learn_scales(columns, set.points.at, model);
    inputs.push_back(model.inputs_of(columns, set.points.at));
  }
  if (model.scales.empty()) refuse("a network needs a term. Give --terms such as 'age + count(chemo)'.");
  return inputs;
}

std::unique_ptr<NetworkLoss> loss_of(const NetworkModel& model, const Outcomes& outcomes, const Settings& settings) {
  if (model.kind == NetworkKind::deepsurv) return deepsurv_loss(outcomes);
  if (model.kind == NetworkKind::cox_time) return cox_time_loss(outcomes, model.intervals);
  if (model.kind == NetworkKind::nnet_survival) return nnet_survival_loss(outcomes, model.intervals);
  return deephit_loss(outcomes, model.intervals, settings[own::alpha], settings[own::sigma]);
}

/// Each member holds out another fifth of the patients.
std::vector<std::vector<Row>> rows_held_out(const Training& training, const Points& points, std::size_t members,
                                            std::uint64_t seed) {
  std::vector<Row> patients = points.patient;
  patients.erase(std::ranges::unique(patients).begin(), patients.end());
  std::vector<std::vector<Row>> held_out;
  std::vector<std::int32_t> fold;
  for (std::size_t m = 0; m < members; ++m) {
    if (m % folds == 0) fold = draw_folds(training.cohort, patients, folds, Random(seed, Stream::early_stopping, m));
    held_out.push_back(
        rows_where(points.size(), [&](Row row) { return std::cmp_equal(fold[points.patient[row]], m % folds); }));
  }
  return held_out;
}

TrainedNetwork train_member(const NetworkData& data, NetworkPlan plan, std::size_t member, Progress& progress,
                            const Context& context) {
  constexpr int attempts = 3;
  std::size_t shown = 0;
  const auto show = [&](std::size_t epoch) {
    for (; shown < epoch; ++shown) progress.step();
  };
  for (int attempt = 0; attempt < attempts; ++attempt) {
    if (auto trained = train_network(data, plan, Random(context.seed, Stream::network, member), show)) {
      show(plan.epochs);
      if (attempt > 0)
        context.warn("the loss stopped being finite, so training began again at a --learning-rate of {:g}.",
                     plan.learning_rate);
      if (plan.patience > 0 && trained->epochs == plan.epochs)
        context.note("a network was still improving at the last of --epochs.");
      return std::move(*trained);
    }
    plan.learning_rate /= 10;
  }
  refuse(
      "the network's loss is not finite, even at a hundredth of the --learning-rate. Lower that and --weight-decay, or "
      "transform wild terms.");
}

Results results_of(const TrainingSet& set, const NetworkModel& model, std::span<const TrainedNetwork> trained) {
  Results results;
  double epochs = 0;
  for (const TrainedNetwork& member : trained)
    epochs += static_cast<double>(member.epochs) / static_cast<double>(trained.size());
  results.table("summary").add_row(
      set.summary(), {{"members", trained.size()}, {"epochs", epochs}, {"intervals", model.intervals.size()}});
  for (std::size_t m = 0; m < trained.size(); ++m) {
    const std::vector<double>& held_out = trained[m].held_out_losses;
    for (std::size_t e = 0; e < trained[m].training_losses.size(); ++e) {
      results.table("learning")
          .add_row({{"member", m + 1},
                    {"epoch", e + 1},
                    {"training_loss", trained[m].training_losses[e]},
                    {"loss", held_out.empty() ? missing : held_out[e]}});
    }
  }
  return results;
}

Fit fit_network(NetworkKind kind, const Training& given, const Context& context) {
  if (!given.cohort.weight.empty()) refuse("the networks take no case weights. Take --weight-column out.");
  const Settings settings = completed(given.settings);
  const Training training{given.cohort,    given.patients,     settings,
                          given.set_aside, given.shares_terms, given.with_results};
  const Times times = settings.given(option::at).value_or(Times());
  const TrainingSet set = make_training_set(training, resolve_constant_terms(training),
                                            points_from_entry(training, times, context), context, Learning::networks);
  if (const std::size_t died = set.patients_dying(); died < fewest_deaths)
    refuse("a network needs {} patients who died, and there are {}. Fit a Cox model.", fewest_deaths, died);

  const auto model = std::make_shared<NetworkModel>(set.predictors, times);
  model->kind = kind;
  model->intervals =
      Intervals::at_quantiles(set.outcomes, kind == NetworkKind::deepsurv ? 1 : count(settings, own::intervals));
  model->follow_up = std::ranges::max(set.outcomes.time);
  const NetworkPlan plan = plan_of(settings);
  std::vector<TrainedNetwork> trained(count(settings, own::members));
  const std::vector<Matrix> inputs = training_inputs(set, trained.size(), *model);
  const auto loss = loss_of(*model, set.outcomes, settings);
  const auto held_out = plan.patience > 0 ? rows_held_out(training, set.points, trained.size(), context.seed)
                                          : std::vector<std::vector<Row>>(trained.size());
  Progress progress(context, "Training", trained.size() * plan.epochs);
  parallel_in_order(trained.size(), context, [&](std::size_t m, const Context& own_context) {
    trained[m] =
        train_member({inputs[m % inputs.size()], *loss, other_rows(held_out[m], set.points.size()), held_out[m]}, plan,
                     m, progress, own_context);
  });
  for (TrainedNetwork& member : trained) model->members.push_back(std::move(member.network));

  if (model->is_cox()) {
    model->baseline =
        fit_network_baseline(*model, inputs.front(), set.outcomes,
                             kind == NetworkKind::cox_time ? count(settings, own::baseline_sample) : 0, context.seed);
    if (!(model->baseline.values.back() < infinity && model->baseline.values.front() > 1e-200))
      refuse("the network's relative risks overflow. Lower --learning-rate, or stop early with --patience.");
  } else if (plan.patience > 0) {
    model->corrections = fit_network_corrections(*model, inputs.front(), set.outcomes, held_out);
  }
  if (plan.patience == 0)
    context.warn(
        "with --patience 0 nobody is held out, so nothing stops overfitting. Judge the risks on other patients.");
  return {model, training.with_results ? results_of(set, *model, trained) : Results()};
}

template <NetworkKind Kind>
Family family_of(std::string_view summary, const OptionList& further, std::vector<TuningRange> ranges = {}) {
  using enum TuningRange::Steps;
  ranges.insert(ranges.begin(), {{&own::depth, 1, 4, 2, whole, &own::layers},
                                 {&own::width, 8, 128, 32, whole_ratios, &own::layers},
                                 {&option::learning_rate, 0.001, 0.03, 0.01, ratios},
                                 {&own::batch_size, 64, 1024, 256, whole_ratios},
                                 {&own::dropout, 0, 0.6, 0.1, even},
                                 {&own::weight_decay, 0.01, 5, 0.1, ratios},
                                 {.option = &own::epochs, .steps = whole_ratios}});
  return {.name = name_of(Kind),
          .summary = summary,
          .options = combine({option::of_terms(),
                              {&own::layers, &own::depth, &own::width, &own::dropout, &option::learning_rate,
                               &own::weight_decay, &own::batch_size, &own::epochs, &option::patience, &own::members},
                              further,
                              option::of_tuning()}),
          .static_in_comparisons = false,
          .fit = [](const Training& training, const Context& context) { return fit_network(Kind, training, context); },
          .load = NetworkModel::from_json,
          .tuning = {std::move(ranges), "c_antolini", {{"members", "1"}}},
          .fewest_deaths = 80};
}

}  // namespace

std::vector<Family> network_families() {
  using enum TuningRange::Steps;
  return {family_of<NetworkKind::deepsurv>("a neural network for the relative risk of a Cox model", {}),
          family_of<NetworkKind::deephit>("a neural network for the time of death, with a ranking loss",
                                          {&own::intervals, &own::alpha, &own::sigma},
                                          {{&own::alpha, 0.02, 1, 0.2, ratios},
                                           {&own::sigma, 0.1, 5, 0.1, ratios},
                                           {.option = &own::intervals, .steps = whole_ratios}}),
          family_of<NetworkKind::nnet_survival>("a neural network for the hazard in each interval", {&own::intervals},
                                                {{.option = &own::intervals, .steps = whole_ratios}}),
          family_of<NetworkKind::cox_time>("a neural network for a relative risk that changes with time",
                                           {&own::intervals, &own::baseline_sample})};
}

}  // namespace prognosa
