#include "prognosa/models/ensemble/ensemble_family.h"

#include <algorithm>
#include <numeric>

#include "prognosa/cohort/resampling.h"
#include "prognosa/models/binary_training.h"
#include "prognosa/models/ensemble/ensemble_model.h"
#include "prognosa/models/model_options.h"
#include "prognosa/models/registry.h"
#include "prognosa/models/risks.h"
#include "prognosa/models/suitable_families.h"
#include "prognosa/models/worker_fits.h"
#include "prognosa/stats/stacking.h"

namespace prognosa {
namespace {

constexpr std::size_t patient_groups = 100;
constexpr double least_weight = 0.02;  // a member with less is not worth its inputs and time

const Option<std::int64_t> folds_option{
    {"stack-folds", "K", "5", "How many folds of patients give the risks that are stacked."},
    value::whole_number(2, 100)};

class Stacker {
 public:
  Stacker(std::span<const Ingredient> ingredients, const Training& training, const Context& context)
      : ingredients_(ingredients),
        training_(training),
        context_(context),
        times_(training.settings.given(option::at).value_or(Times())),
        horizons_(training.settings[option::horizons]),
        points_(observed_points(training.cohort, training.patients, times_)),
        outcomes_(outcomes_of(training.cohort, points_)),
        risks_(ingredients.size(), std::vector(points_.size() * horizons_.size(), missing)) {}

  Fit run() {
    for (const double horizon : horizons_) binary_outcomes(outcomes_, horizon);  // refuses one that has just one class
    const std::vector<Row> usable = predict_out_of_fold();
    const std::vector<Matrix> products = error_products(usable);
    std::vector<double> weights = bagged_weights(products, Random(context_.seed, Stream::stacking, 1));
    const double least = std::min(least_weight, std::ranges::max(weights));
    std::ranges::replace_if(weights, [&](double weight) { return weight < least; }, 0);
    const double total = std::reduce(weights.begin(), weights.end());

    const auto model = std::make_shared<EnsembleModel>();
    model->fitted_at = times_;
    model->horizons = horizons_;
    Results results{.tables = {summary()}};
    std::vector<Row> kept;
    for (std::size_t m = 0; m < usable.size(); ++m) {
      const std::string& name = ingredients_[usable[m]].name;
      results.table("weights").add_row({{"member", name}, {"weight", weights[m] / total}});
      if (weights[m] == 0) continue;
      model->members.push_back({name, weights[m] / total});
      kept.push_back(usable[m]);
    }
    parallel_in_order(kept.size(), context_, [&](std::size_t m, const Context& own) {
      model->members[m].model = ingredients_[kept[m]].fit(training_.patients, own);
    });
    return {model, std::move(results)};
  }

 private:
  void predict_fold(std::size_t m, std::span<const std::int32_t> fold, std::int32_t f) {
    std::vector<Row> others(training_.patients.begin(), training_.patients.end());
    std::erase_if(others, [&](Row patient) { return fold[patient] == f; });
    const std::vector<Row> rows = rows_where(points_.size(), [&](Row row) { return fold[points_.patient[row]] == f; });
    const Context quiet{.seed = context_.seed};
    const auto model = ingredients_[m].fit(others, quiet);
    if (model->traits().output == Output::score) refuse("it gives scores, and no risks.");
    const Points own = take(points_, rows);
    const std::vector<double> risks = to_risks(
        cumulative_hazards_of(*model->forecast({training_.cohort, own, Purpose::validating, quiet}), horizons_));
    for (std::size_t i = 0; i < rows.size(); ++i)
      std::copy_n(&risks[i * horizons_.size()], horizons_.size(), &risks_[m][rows[i] * horizons_.size()]);
  }

  /// Gives the ingredients that have a risk for most snapshots.
  std::vector<Row> predict_out_of_fold() {
    const auto folds = static_cast<std::size_t>(training_.settings[folds_option]);
    const std::vector<std::int32_t> fold =
        draw_folds(training_.cohort, training_.patients, folds, Random(context_.seed, Stream::stacking, 0));
    std::vector<std::string> refusals(ingredients_.size() * folds);
    Progress progress(context_, "Stacking", refusals.size());
    parallel_for(refusals.size(), [&](std::size_t job) {
      try {
        predict_fold(job % ingredients_.size(), fold, static_cast<std::int32_t>(job / ingredients_.size()));
      } catch (const InputError& error) {
        refusals[job] = error.what();
      }
      progress.step();
    });
    std::string last;
    std::vector<Row> usable = rows_where(ingredients_.size(), [&](Row m) {
      std::string refusal;
      if (2 * std::ranges::count_if(risks_[m], is_missing) > std::ssize(risks_[m]))
        refusal = "it has no risk for most snapshots.";
      for (std::size_t job = m; job < refusals.size(); job += ingredients_.size())
        refusal = refusals[job].empty() ? refusal : refusals[job];
      if (refusal.empty()) return true;
      context_.warn("{} is not stacked: {}", ingredients_[m].name, refusal);
      last = refusal;
      return false;
    });
    if (usable.empty()) refuse("there is no model to stack. {}", last);
    return usable;
  }

  /// For each group of patients, the censoring-weighted products of the models' errors. Each horizon is scaled by the
  /// Brier score of giving everybody one risk, so that a short one counts as much as a long one.
  std::vector<Matrix> error_products(std::span<const Row> usable) const {
    std::vector<Matrix> products(patient_groups, Matrix(usable.size(), usable.size()));
    std::vector<double> errors(usable.size());
    for (std::size_t h = 0; h < horizons_.size(); ++h) {
      const BinaryOutcomes outcomes = BinaryOutcomes::at_horizon_by_start(outcomes_, points_.at, horizons_[h]);
      const double total = std::reduce(outcomes.weight.begin(), outcomes.weight.end());
      const double risk =
          std::inner_product(outcomes.weight.begin(), outcomes.weight.end(), outcomes.happened.begin(), 0.0) / total;
      for (std::size_t row = 0; row < points_.size() && risk > 0 && risk < 1; ++row) {
        double sum = 0;
        double known = 0;
        for (std::size_t m = 0; m < usable.size(); ++m) {
          errors[m] = risks_[usable[m]][row * horizons_.size() + h] - outcomes.happened[row];
          sum += is_missing(errors[m]) ? 0 : errors[m];
          known += is_missing(errors[m]) ? 0 : 1;
        }
        if (known == 0) continue;
        std::ranges::replace_if(errors, is_missing, sum / known);  // as at prediction, the others stand in
        Matrix& own = products[mix_bits(points_.patient[row]) % patient_groups];
        const double weight = outcomes.weight[row] / (total * risk * (1 - risk));
        for (std::size_t a = 0; a < errors.size(); ++a) {
          for (std::size_t b = 0; b < errors.size(); ++b) own(a, b) += weight * errors[a] * errors[b];
        }
      }
    }
    return products;
  }

  Table summary() const {
    Table table("summary");
    const Points dying = take(points_, rows_where(points_.size(), [&](Row row) { return outcomes_.died[row] != 0; }));
    table.add_row({{"patients", points_.distinct_patients()},
                   {"patients_died", dying.distinct_patients()},
                   {"snapshots", points_.size()},
                   {"deaths", dying.size()},
                   {"dropped", 0}});
    return table;
  }

  std::span<const Ingredient> ingredients_;
  const Training& training_;
  const Context& context_;
  Times times_;
  std::vector<double> horizons_;
  Points points_;
  Outcomes outcomes_;
  std::vector<std::vector<double>> risks_;  ///< By ingredient, then point and horizon.
};

Fit fit_families(const Training& training, const Context& context) {
  std::vector<SuitableFamily> chosen;
  for (const std::string& name : training.settings.given(option::stack).value_or(std::vector<std::string>()))
    chosen.push_back({&find_family(name)});
  if (chosen.empty()) chosen = suitable_families(training, context);
  std::vector<Ingredient> ingredients;
  for (const auto& [family, defaults, overrides] : chosen) {
    if (family->name == EnsembleModel::family_name) refuse("--stack: an ensemble cannot hold itself. Take it out.");
    const Settings settings = overrides.over(training.settings)
                                  .over(defaults)
                                  .over({{"missing", "indicator"}, {"at", "0"}})
                                  .only(family->options);
    ingredients.push_back(
        {std::string(family->name), [&training, family, settings](std::span<const Row> patients, const Context& own) {
           return fit_anywhere(*family, {training.cohort, patients, settings, training.set_aside, true, false}, own)
               .model;
         }});
  }
  return fit_ensemble(ingredients, training, context);
}

}  // namespace

Fit fit_ensemble(std::span<const Ingredient> ingredients, const Training& training, const Context& context) {
  return Stacker(ingredients, training, context).run();
}

Family ensemble_family() {
  return {.name = EnsembleModel::family_name,
          .summary = "the weighted mean of other kinds' risks within each of --horizons",
          .options = {&option::terms, &option::at, &option::max_age, &option::missing_values, &option::horizons,
                      &option::stack, &folds_option},
          .static_in_comparisons = false,
          .fit = fit_families,
          .load = EnsembleModel::from_json,
          .fewest_deaths = only_by_name};
}

}  // namespace prognosa
