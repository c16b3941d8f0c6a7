#include "prognosa/models/prediction_tables.h"

#include <algorithm>
#include <cmath>

#include "prognosa/base/memory.h"
#include "prognosa/base/text.h"
#include "prognosa/features/snapshot_table.h"
#include "prognosa/models/risks.h"

namespace prognosa {
namespace {

std::vector<Row> each_repeated(std::size_t points, std::size_t times) {
  std::vector<Row> rows(points * times);
  for (std::size_t i = 0; i < rows.size(); ++i) rows[i] = static_cast<Row>(i / times);
  return rows;
}

Column flag_scores(std::span<const double> scores, std::span<const double> horizons, const Forecast& forecast) {
  Column flags = text_column("flagged", std::vector(scores.size(), no_level), {"false", "true"});
  flags.is_flag = true;
  for (std::size_t i = 0; i < scores.size(); ++i) {
    const double excess = scores[i] - forecast.cutoff(horizons[i % horizons.size()]);
    if (!is_missing(excess)) flags.codes[i] = excess >= 0 ? 1 : 0;
  }
  return flags;
}

}  // namespace

PredictionTables::PredictionTables(const Model& model, const Cohort& cohort, const Points& points,
                                   const Context& context, double freshness)
    : cohort_(cohort),
      points_(points),
      context_(context),
      output_(model.traits().output),
      forecast_(model.forecast({cohort, points, Purpose::predicting, context, {}, freshness})) {}

Table PredictionTables::start_table(std::string name, std::string key, std::span<const double> values) const {
  constexpr double bytes_per_row = 56;
  require_memory(bytes_per_row * static_cast<double>(points_.size()) * static_cast<double>(values.size()),
                 fmt::format("{} of {}", count_of(points_.size() * values.size(), "row"), name),
                 "Ask for fewer times or horizons.");
  Table table = point_columns(std::move(name), cohort_, take(points_, each_repeated(points_.size(), values.size())));
  Column& column = table.columns.emplace_back(number_column(std::move(key), {}));
  for (std::size_t point = 0; point < points_.size(); ++point)
    column.numbers.insert(column.numbers.end(), values.begin(), values.end());
  return table;
}

/// `answer` is the column of answers, and `span` that of the days which each looks ahead.
void PredictionTables::add_notes(Table& table, std::size_t per_point, std::string_view answer, std::string_view span,
                                 const std::string& why_none) const {
  const std::vector<double>& answers = table.at(answer).numbers;
  const std::vector<double>& spans = table.at(span).numbers;
  Notes notes = forecast_->notes.take(each_repeated(points_.size(), per_point));
  notes.refuse_where([&](Row i) { return is_missing(answers[i]); }, why_none);
  notes.caution_where([&](Row i) { return spans[i] > forecast_->observed_reach(i / per_point); },
                      "this is past the longest follow-up in training, and so is extrapolated");
  if (answer == "risk") {
    notes.caution_where([&](Row i) { return answers[i] == 0; },
                        "the risk is 0 only because no training patient died in this span");
  }
  if (answer == "score")
    notes.caution_where([](Row) { return true; }, "this model gives a score, and no risk until it is recalibrated");
  if (const auto none = static_cast<std::size_t>(std::ranges::count_if(answers, is_missing)); none > 0) {
    context_.warn("{} of {} of {} have no {}. Each one's note says why.", with_thousands(none),
                  count_of(answers.size(), "row"), table.name, answer);
  }
  table.columns.push_back(notes.column());
}

Table PredictionTables::risks(std::span<const double> horizons, IntervalScale scale) const {
  Table table = start_table("predictions", "horizon", horizons);
  std::vector<double> hazards = cumulative_hazards_of(*forecast_, horizons);
  const bool is_score = output_ == Output::score;
  if (is_score) {
    table.columns.push_back(number_column("risk", std::vector(hazards.size(), missing)));
    Column flags = flag_scores(hazards, horizons, *forecast_);
    table.columns.push_back(number_column("score", std::move(hazards)));
    if (std::ranges::any_of(horizons, [&](double horizon) { return !is_missing(forecast_->cutoff(horizon)); }))
      table.columns.push_back(std::move(flags));
  } else {
    std::vector<double> lower(hazards.size(), missing);
    std::vector<double> upper(hazards.size(), missing);
    parallel_for(hazards.size(), [&](std::size_t i) {
      if (is_missing(hazards[i])) return;
      const HazardInterval interval = forecast_->interval(i / horizons.size(), horizons[i % horizons.size()], scale);
      lower[i] = interval.lower;
      upper[i] = interval.upper;
    });
    table.columns.push_back(number_column("risk", to_risks(std::move(hazards))));
    table.columns.push_back(number_column("lower", to_risks(std::move(lower))));
    table.columns.push_back(number_column("upper", to_risks(std::move(upper))));
  }
  add_notes(table, horizons.size(), is_score ? "score" : "risk", "horizon", forecast_->uncovered_note());
  return table;
}

void PredictionTables::require_curves(std::string_view option) const {
  if (output_ != Output::curves)
    refuse("--{} needs a model that gives whole survival curves, and this one does not.", option);
}

Table PredictionTables::quantiles(std::span<const double> risks) const {
  require_curves("quantiles");
  Table table = start_table("quantiles", "quantile", risks);
  std::vector<double> times(table.rows(), missing);
  parallel_for(times.size(), [&](std::size_t i) {
    if (!forecast_->notes.refused(i / risks.size()))
      times[i] = time_to_risk(*forecast_, i / risks.size(), risks[i % risks.size()]);
  });
  table.columns.push_back(number_column("time", std::move(times)));
  add_notes(table, risks.size(), "time", "time", "the time is longer than the model can tell");
  return table;
}

Table PredictionTables::restricted_means(std::span<const double> horizons) const {
  require_curves("restricted-mean");
  Table table = start_table("restricted_means", "horizon", horizons);
  std::vector<std::vector<double>> by_horizon;
  for (const double horizon : horizons) by_horizon.push_back(restricted_means_of(*forecast_, horizon));
  std::vector<double> days(table.rows());
  for (std::size_t i = 0; i < days.size(); ++i) days[i] = by_horizon[i % horizons.size()][i / horizons.size()];
  table.columns.push_back(number_column("days", std::move(days)));
  add_notes(table, horizons.size(), "days", "horizon", forecast_->uncovered_note());
  return table;
}

}  // namespace prognosa
