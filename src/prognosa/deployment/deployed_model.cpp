#include "prognosa/deployment/deployed_model.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>

#include "prognosa/base/duration.h"
#include "prognosa/base/text.h"
#include "prognosa/cohort/known_labs.h"
#include "prognosa/explanation/profiling.h"
#include "prognosa/models/predictors.h"
#include "prognosa/report/data_formats.h"

namespace prognosa {
namespace {

Field::Kind kind_of(const Source& source) {
  if (source.origin == Origin::events) return Field::Kind::event;
  return source.origin == Origin::measurements || source.is_known_lab ? Field::Kind::measurement : Field::Kind::value;
}

Field& field_for(const std::string& name, const Source& source, std::vector<Field>& fields) {
  const auto found = std::ranges::find_if(
      fields, [&](const Field& field) { return field.kind == kind_of(source) && same_name(field.name, name); });
  return found != fields.end()
             ? *found
             : fields.emplace_back(Field{.name = name, .kind = kind_of(source), .source = source, .codes = {name}});
}

void add_fields(const Input& input, const TrainingRanges::Range& range, std::vector<Field>& fields) {
  for (const EventGroup& group : input.source.groups) field_for(group.name, input.source, fields).codes = group;
  if (!input.source.groups.empty()) return;
  Field& field = field_for(input.source.name, input.source, fields);
  const Statistic statistic = input.summary.statistic;
  field.can_go_stale |= field.kind == Field::Kind::measurement && input.can_go_stale();
  field.is_baseline &= input.summary.at_baseline;
  field.uses_history |= statistic != Statistic::last || input.summary.at_baseline;
  if (input.is_tally() || statistic == Statistic::sd || statistic == Statistic::slope) return;
  field.least = std::fmin(field.least, range.least);
  field.greatest = std::fmax(field.greatest, range.greatest);
  for (const std::string& level : range.levels) {
    if (find_level(field.levels, level) == no_level) field.levels.push_back(level);
  }
}

}  // namespace

double Field::factor_from(std::string_view given) const {
  if (given.empty() || same_name(given, source.unit)) return 1;
  if (source.unit.empty())
    refuse(
        "the model's file states no unit for {}, so one in {} cannot be checked. Convert it to that of the training "
        "cohort, and give no unit.",
        name, given);
  const KnownLab* lab = find_known_lab(name);
  if (const auto factor = lab == nullptr ? std::nullopt : lab->factor(given, source.unit)) return *factor;
  refuse("{} is in {}, and the model takes it in {}. Convert it.", name, given, source.unit);
}

DeployedModel::DeployedModel(SavedModel saved, std::string model_name)
    : SavedModel(std::move(saved)),
      name(std::move(model_name)),
      traits(model->traits()),
      horizons(traits.horizons),
      horizon(usual_horizon(traits)) {
  if (!traits.outcome.empty()) refuse("{} predicts {}, and not death. Give a model of death.", name, traits.outcome);
  if (traits.output == Output::score)
    refuse("{} gives a score, and no risk. Recalibrate it on your patients first.", name);
  if (traits.output == Output::curves) horizons = {30, 90, horizon};
  for (const Predictors* predictors : model->all_predictors()) {
    const std::vector<Input>& inputs = predictors->encoding.terms().inputs();
    for (std::size_t i = 0; i < inputs.size(); ++i) add_fields(inputs[i], predictors->ranges.of(i), fields);
  }
}

const Field* DeployedModel::find(std::string_view field, Field::Kind kind) const {
  const auto found =
      std::ranges::find_if(fields, [&](const Field& own) { return own.kind == kind && same_name(own.name, field); });
  return found == fields.end() ? nullptr : &*found;
}

bool DeployedModel::needs(Field::Kind kind) const { return std::ranges::count(fields, kind, &Field::kind) > 0; }

bool DeployedModel::needs_index_date() const {
  // Only an equation of fixed horizons, pooled over visits, has no part that depends on the time.
  if (traits.fitted_at.kind != Times::Kind::visits || traits.output == Output::curves || !model->coefficient_count())
    return true;
  return std::ranges::any_of(model->all_predictors(), [](const Predictors* predictors) {
    return predictors->first_entry > 0 ||
           std::ranges::any_of(predictors->encoding.terms().inputs(), [](const Input& input) {
             const bool is_number_at_index = kind_of(input.source) == Field::Kind::value && !input.source.is_text;
             return is_number_at_index || input.summary.at_baseline || input.derived != Derived::none;
           });
  });
}

Table DeployedModel::honest_validations() const {
  const Column* kinds = validations.find("validation");
  return take(validations, rows_where(validations.rows(), [&](Row row) {
                return kinds == nullptr || !kinds->text_at(row).ends_with("apparent");
              }));
}

std::string DeployedModel::validation_text() const {
  const Table honest = honest_validations();
  const Column* cohorts = honest.find("cohort");
  std::vector<std::string> named;
  for (Row row = 0; row < honest.rows() && cohorts != nullptr; ++row) {
    const Column* kinds = honest.find("validation");
    std::string text = cohorts->text_at(row) + (kinds == nullptr ? "" : " (" + kinds->text_at(row) + ")");
    if (std::ranges::count(named, text) == 0) named.push_back(std::move(text));
  }
  if (!named.empty()) return fmt::format("Validated on: {}.", join(named, "; "));
  return validations.rows() == 0 ? "This model has no recorded validation. Its risks may be wrong for your patients."
                                 : "This model was checked only on patients it was fitted to, which is no validation.";
}

Json DeployedModel::description() const {
  constexpr std::array kinds{"value", "measurement", "event"};
  Json inputs = Json::array();
  for (const Field& field : fields) {
    inputs.push_back({{"name", field.name},
                      {"kind", kinds.at(static_cast<std::size_t>(field.kind))},
                      {"unit", field.source.unit},
                      {"least", field.least},
                      {"greatest", field.greatest},
                      {"levels", field.levels},
                      {"codes", field.codes.codes},
                      {"uses_history", field.uses_history}});
  }
  return {{"name", name},
          {"family", traits.family},
          {"terms", model->terms()},
          {"fitted_at", traits.fitted_at.text()},
          {"updates", traits.updates()},
          {"gives_curves", traits.output == Output::curves},
          {"horizons", horizons},
          {"horizon", horizon},
          {"needs_index_date", needs_index_date()},
          {"inputs", inputs},
          {"validation", validation_text()},
          {"validations", Json::parse(to_json_text({honest_validations()}))["validations"]},
          {"disclaimer", not_a_device}};
}

}  // namespace prognosa
