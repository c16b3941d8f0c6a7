#include "prognosa/deployment/cautious_risks.h"

#include "prognosa/base/text.h"
#include "prognosa/deployment/freshness.h"
#include "prognosa/models/prediction_tables.h"

namespace prognosa {

std::vector<CautiousRisk> cautious_risks(const DeployedModel& model, const Cohort& cohort, const Points& points,
                                         const Screening& screening) {
  const auto& [date, horizon, threshold, freshness] = screening;
  const auto risks_within = [&](const Points& some, double age) {
    const Context quiet;
    return PredictionTables(*model.model, cohort, some, quiet, age)
        .risks(std::span(&horizon, 1), IntervalScale::log_log);
  };
  const Table fresh = risks_within(points, freshness);
  const auto& [risk, lower, upper, note] =
      std::tie(fresh.at("risk"), fresh.at("lower"), fresh.at("upper"), fresh.at("note"));
  const Staleness stale(model, cohort, points, freshness);
  std::vector<CautiousRisk> risks(points.size());
  for (Row row = 0; row < points.size(); ++row) {
    std::vector<std::string> notes{stale.notes[row], note.text_at(row)};
    if (stale.has_nothing[row]) {
      notes.back() = fmt::format("none of the model's measurements is from the last {:g} days", freshness);
    } else {
      risks[row] = {risk.numbers[row], lower.numbers[row], upper.numbers[row]};
    }
    std::erase(notes, "");
    risks[row].note = join(notes, "; ");
  }
  const std::vector<Row> doubtful =
      rows_where(points.size(), [&](Row row) { return risks[row].risk < threshold && !stale.notes[row].empty(); });
  if (doubtful.empty()) return risks;
  const Table old = risks_within(take(points, doubtful), infinity);
  for (std::size_t i = 0; i < doubtful.size(); ++i) {
    if (old.at("risk").numbers[i] >= threshold)
      risks[doubtful[i]] = {.note = stale.notes[doubtful[i]] +
                                    "; the risk is over the threshold with the old values, and under it without"};
  }
  return risks;
}

}  // namespace prognosa
