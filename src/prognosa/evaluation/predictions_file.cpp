#include "prognosa/evaluation/predictions_file.h"

#include <algorithm>
#include <set>

#include "prognosa/base/duration.h"
#include "prognosa/cohort/cells.h"
#include "prognosa/cohort/cohort_options.h"
#include "prognosa/cohort/timeline.h"

namespace prognosa {
namespace {

/// Enough for a time that was saved with two decimals.
constexpr double same_time = 0.00501;

/// The place in the rising `times` of the one nearest to `time`, if that is the same time.
std::optional<std::size_t> find_time(std::span<const double> times, double time) {
  auto nearest = std::ranges::lower_bound(times, time);
  if (nearest != times.begin() && (nearest == times.end() || time - nearest[-1] < *nearest - time)) --nearest;
  if (nearest == times.end() || !(std::abs(*nearest - time) <= same_time)) return std::nullopt;
  return static_cast<std::size_t>(nearest - times.begin());
}

std::vector<double> distinct(const std::vector<double>& values, std::size_t most) {
  std::set<double> found;
  for (const double value : values) {
    if (!is_missing(value) && found.size() <= most) found.insert(value);
  }
  return {found.begin(), found.end()};
}

}  // namespace

ReadHints PredictionsFile::hints(const Settings& settings) {
  const std::string id = settings[option::id_column];
  return {{id, "patient_id"}, {id, "at", "horizon", "risk"}, settings.given(option::decimal)};
}

PredictionsFile::PredictionsFile(SourceTable source, const std::string& id_column, const Context& context)
    : source_(std::move(source)) {
  constexpr std::string_view form =
      "It is not a model, so it needs the columns patient_id, at, horizon, and risk or score.";
  const Table& table = source_.table;
  const auto has_values = [&](std::string_view name) {
    const Column* column = table.find(name);
    return column != nullptr && !rows_where(table.rows(), [&](Row row) { return !column->missing_at(row); }).empty();
  };
  is_score_ = !has_values("risk") && has_values("score");
  ids_ = require_column(source_, table.find(id_column) != nullptr ? id_column : "patient_id", form);

  Problems problems;
  const auto numbers = [&](std::string_view name, std::string_view remedy) {
    return read_numbers(source_, require_column(source_, name, form), remedy, problems);
  };
  value_ = numbers(is_score_ ? "score" : "risk", "Give a number, or leave the cell empty.");
  at_ = table.find("at") != nullptr ? numbers("at", "Give days.") : std::vector<double>(table.rows());
  if (!is_score_ || table.find("horizon") != nullptr) horizon_ = numbers("horizon", "Give days.");
  const auto impossible = [&](Row row) { return !is_score_ && (value_[row] < 0 || value_[row] > 1); };
  problems.add(Severity::error, source_, "risk", rows_where(table.rows(), impossible), [&](Row row) {
    return fmt::format("a risk is from 0 to 1, and this is {}. Divide percentages by 100, or name the column score.",
                       value_[row]);
  });
  problems.report(context);
}

Times PredictionsFile::times() const {
  constexpr std::size_t longest_grid = 60;
  std::vector<double> grid = distinct(at_, longest_grid);
  std::erase_if(grid, [](double at) { return at < 0; });
  if (grid.empty()) return {};
  return grid.size() > longest_grid ? Times{Times::Kind::visits, {}} : Times{.grid = std::move(grid)};
}

Predictions PredictionsFile::match(std::string name, const TestSet& test) const {
  Predictions predictions{.model = std::move(name),
                          .validation = "not known",
                          .is_score = is_score_,
                          .risk = std::vector(test.points.size() * test.horizons.size(), missing)};
  const std::vector<std::int32_t> patients = PatientIndex(test.cohort).patients_of(ids_);
  for (Row row = 0; row < patients.size(); ++row) {
    if (patients[row] < 0 || is_missing(value_[row])) continue;
    const auto own = std::ranges::equal_range(test.points.patient, static_cast<Row>(patients[row]));
    const auto first = static_cast<std::size_t>(own.begin() - test.points.patient.begin());
    const auto point = find_time(std::span(test.points.at).subspan(first, own.size()), at_[row]);
    const auto horizon = horizon_ ? find_time(test.horizons, (*horizon_)[row]) : 0;
    if (!point || !horizon) continue;
    for (std::size_t h = *horizon; h < (horizon_ ? *horizon + 1 : test.horizons.size()); ++h) {
      double& risk = predictions.risk[test.place(first + *point, h)];
      if (!is_missing(risk) && risk != value_[row]) {
        refuse("{}: patient {} has two different values for this time and horizon. Keep one.",
               describe_place(source_.file, source_.lines[row], is_score_ ? "score" : "risk"), ids_.text_at(row));
      }
      risk = value_[row];
    }
  }
  if (std::ranges::all_of(predictions.risk, is_missing)) {
    refuse(
        "{} has no row for the patients of {} at the times {} and horizons {}.{} Check its ids, and that it gives "
        "days.",
        source_.file, test.cohort.file, test.times.text(), format_durations(test.horizons),
        horizon_ ? " Its horizons are " + format_durations(distinct(*horizon_, 10)) + "." : "");
  }
  return predictions;
}

}  // namespace prognosa
