#include "prognosa/models/predictors.h"

#include <algorithm>
#include <set>

#include "prognosa/base/duration.h"
#include "prognosa/base/json_numbers.h"

namespace prognosa {
namespace {

/// A feed that has lost one kind of event would otherwise read as good news.
void note_absent_events(const Terms& terms, const ForecastRequest& request, Notes& notes) {
  std::set<std::string> absent;
  for (const Input& input : terms.inputs()) {
    if (input.source.origin != Origin::events) continue;
    if (has_records(input.source, request.cohort) || !absent.insert(input.source.name).second) continue;
    const std::string what =
        input.derived == Derived::charlson ? "any condition of charlson()" : "the event '" + input.source.name + "'";
    request.context.warn("nobody in {} has {}, which the model uses. Check that it was extracted{}.",
                         request.cohort.events.file, what,
                         input.source.groups.empty() ? "" : ", or give its codes here with --code-map");
    notes.caution_where([](Row) { return true; }, "nobody in the cohort has " + what);
  }
}

/// A risk counts no deaths from before anybody was observed.
void note_unobserved_start(double first_entry, const Points& points, Notes& notes) {
  if (first_entry == 0) return;
  const std::string reason = fmt::format("no training patient was observed before day {:g}", first_entry);
  notes.refuse_where([&](Row row) { return points.at[row] < first_entry - days_per_week; },
                     reason + ": give a later --at");
  notes.caution_where([&](Row row) { return points.at[row] < first_entry; }, reason);
}

}  // namespace

Predictors Predictors::from_json(const Json& json) {
  Encoding encoding = Encoding::from_json(json);
  TrainingRanges ranges = TrainingRanges::from_json(json.at("ranges"), encoding.terms());
  return {std::move(encoding), std::move(ranges), json.at("first_entry"),
          number_or(json.at("last_snapshot"), infinity)};
}

Json Predictors::to_json() const {
  Json json = encoding.to_json();
  json["ranges"] = ranges.to_json(encoding.terms());
  json["first_entry"] = first_entry;
  json["last_snapshot"] = last_snapshot;
  return json;
}

Design Predictors::design(const ForecastRequest& request, const Points& snapshots, Notes& notes) const {
  const Terms& terms = encoding.terms();
  const Frame frame =
      request.read ? request.read(terms, snapshots) : terms.read(request.cohort, snapshots, request.freshness);
  Design made = encoding.apply(frame);
  encoding.refuse_unusable(frame, made, notes);
  ranges.refuse_unseen_text(terms, frame, notes);
  if (request.purpose == Purpose::predicting) ranges.note_outliers(terms, frame, request.cohort, snapshots, notes);
  if (request.purpose == Purpose::evaluating) ranges.require_plausible(terms, frame, request.cohort, request.context);
  note_absent_events(terms, request, notes);
  note_unobserved_start(first_entry, request.points, notes);
  return made;
}

Design Predictors::design(const ForecastRequest& request, const ModelTraits& traits) const {
  Notes unused(request.points.size());
  return design(request, Anchors(traits, request.points, unused).snapshots, unused);
}

Breakdown Predictors::linear_breakdown(std::string_view scale, const Matrix& columns,
                                       const std::function<double(Row, std::size_t)>& effect) const {
  const Formula& formula = encoding.terms().formula();
  Breakdown parts{.scale = scale, .values = Matrix(columns.rows(), formula.terms.size())};
  for (const Term& term : formula.terms) parts.terms.push_back(formula.label(term));
  for (Row row = 0; row < columns.rows(); ++row) {
    for (std::size_t j = 0; j < columns.cols(); ++j)
      parts.values(row, encoding.columns()[j].term) += columns(row, j) * effect(row, j);
  }
  return parts;
}

void Predictors::note_unseen_times(const ForecastRequest& request, Notes& notes) const {
  if (request.purpose != Purpose::predicting) return;
  const TrainingRanges::Range range{0, last_snapshot};
  const std::string last = format_duration(last_snapshot);
  notes.refuse_where([&](Row row) { return range.far_above(request.points.at[row]); },
                     "the time is far after the model's last, " + last);
  notes.caution_where([&](Row row) { return request.points.at[row] > last_snapshot; },
                      "the time is after the model's last, " + last);
}

Json times_to_json(const Times& times) { return times.kind == Times::Kind::grid ? Json(times.grid) : Json("visits"); }

Times times_from_json(const Json& json) {
  if (json == "visits") return {Times::Kind::visits, {}};
  Times times{.grid = json.get<std::vector<double>>()};
  require_intact(!times.grid.empty() && std::ranges::is_sorted(times.grid), "times");
  return times;
}

Anchors::Anchors(const ModelTraits& traits, const Points& points, Notes& notes)
    : snapshots(points), elapsed(points.size()) {
  const double first = traits.fitted_at.grid.empty() ? 0 : traits.fitted_at.grid.front();
  notes.refuse_where([&](Row row) { return points.at[row] < first; },
                     fmt::format("the time is before the model's first, {}", format_duration(first)));
  for (std::size_t row = 0; row < points.size() && !traits.updates(); ++row) {
    elapsed[row] = points.at[row] - first;
    snapshots.at[row] = first;
  }
}

void note_late_times(const ModelTraits& traits, const Points& points, Notes& notes) {
  if (!traits.updates() || traits.fitted_at.grid.empty()) return;
  const double last = traits.fitted_at.grid.back();
  notes.caution_where([&](Row row) { return points.at[row] > last; },
                      fmt::format("the time is after the model's last, {}", format_duration(last)));
}

}  // namespace prognosa
